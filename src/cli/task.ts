import type { Budget } from '../grid/budget.js';
import type { GridInput, Size } from '../grid/grid.js';
import type { ReadOptions } from '../grid/read/index.js';
import type { Color } from '../logic/program.js';
import type { Fields } from './io/json.js';
import type { Output } from './io/output.js';

/** The flags of all verbs, checked. */
export interface Flags {
  readonly json?: boolean;
  readonly jsonl?: boolean;
  readonly output?: string;
  readonly timeout?: number;
  readonly given?: string;
  readonly set?: Readonly<Record<string, Color>>;
  readonly solver?: string;
  readonly solverArg?: readonly string[];
  readonly limit?: number;
  readonly reduced?: boolean;
  readonly fill?: boolean;
  readonly steps?: boolean;
  readonly wrap?: boolean;
  readonly show?: string;
  readonly format?: 'svg' | 'png';
  readonly title?: string;
  readonly theme?: 'light' | 'dark';
  readonly tileSize?: number;
}

export interface GenerateFlags extends Flags {
  readonly size: Size;
  readonly seed?: string;
  readonly count?: number;
  readonly unique?: boolean;
  readonly unsolvable?: boolean;
  readonly difficulty?: 'easy' | 'medium' | 'hard';
  readonly length?: number;
  readonly enemies?: number;
  readonly distance?: number;
}

/** A file, or a member of a record. It is not read until `read` is called with its parser. */
export interface Input {
  read<Parsed>(parse: (content: GridInput, options: ReadOptions) => Parsed): Parsed;
}

/** One puzzle to work on. */
export interface Task {
  readonly grid: Input;
  readonly given?: Input;
  /** Asked for by `check` alone. Its content is always text. */
  readonly answer: { read<Parsed>(parse: (content: string | Uint8Array, options: ReadOptions) => Parsed): Parsed };
  readonly flags: Flags;
  readonly budget: Budget;
}

export type Outcome = 'done' | 'unsolvable' | 'wrong' | 'error' | 'unknown';

export const EXIT_CODES: Readonly<Record<Outcome, number>> = { done: 0, unsolvable: 1, wrong: 1, error: 2, unknown: 3 };

/** What a verb has found, in each of the forms that it can be printed in. */
export interface Report {
  /** Read after printing, because a verb that streams learns it only then. */
  readonly outcome: Outcome;
  json(): Fields;
  /** For a pipe or a file: plain text that the command can read back. */
  text(out: Output): void | Promise<void>;
  /** For a person. Without it, a terminal gets the text. */
  terminal?(out: Output): void | Promise<void>;
}

/** May throw `GaveUp`. */
export type Verb = (task: Task) => Report | Promise<Report>;

/** Makes the puzzle of one seed. The report's JSON is a record without its `id`. */
export type Maker = (seed: string, flags: GenerateFlags, budget: Budget) => Report | Promise<Report>;
