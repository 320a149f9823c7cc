import { GridwrightError } from '../grid/error.js';
import type { ReadOptions } from '../grid/read/index.js';
import { nameOf, readInput, STDIN_PATH } from './io/input.js';
import { note } from './io/messages.js';
import { attempt, printReport, startBudget, withOutput } from './running.js';
import type { Flags, Outcome, Task, Verb } from './task.js';

export interface Paths {
  readonly grid: string;
  readonly answer?: string;
}

/** Runs a verb on the one puzzle in a file. */
export function runOnFile(verb: Verb, paths: Paths, flags: Flags): Promise<Outcome> {
  requireOneStdin(paths.grid, paths.answer, flags.given);
  return withOutput(flags, async (out) => {
    const budget = startBudget(flags, out);
    const task: Task = {
      grid: fileInput(paths.grid),
      given: flags.given === undefined ? undefined : fileInput(flags.given),
      answer: fileInput(paths.answer ?? STDIN_PATH),
      flags,
      budget,
    };
    return printReport(out, await attempt(budget, () => verb(task)), flags);
  });
}

export function requireOneStdin(...paths: readonly (string | undefined)[]): void {
  if (paths.filter((path) => path === STDIN_PATH).length <= 1) return;
  throw new GridwrightError('bad-argument', 'only one input can come from standard input: name a file for the other');
}

export interface FileInput {
  read<Parsed>(parse: (content: Uint8Array, options: ReadOptions) => Parsed): Parsed;
}

export function fileInput(path: string): FileInput {
  const file = nameOf(path);
  let bytes: Uint8Array | undefined;
  return {
    read(parse) {
      bytes ??= readInput(path, (beginning) => parse(beginning, { file }));
      return parse(bytes, { file, onNote: note });
    },
  };
}
