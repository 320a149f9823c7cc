import { type Grid, indexOf } from '../grid/grid.js';
import { rowsOf, type Spell } from '../grid/write.js';
import { type LabelColors, type Values, valuesOf } from './names.js';
import type { Whole } from './numbers.js';
import { BLUE, COLOR_SYMBOLS, type Program, UNDECIDED } from './program.js';

export interface Solution<Rows = string[]> {
  readonly status: 'solved';
  /** Rows of `R` and `B`. */
  readonly colors: Rows;
  /** Whether each label's tile is blue. Left out where the program has no labels. */
  readonly labels?: Record<string, boolean>;
  /** The value of each number. Left out where the program has none. */
  readonly values?: Values;
}

export interface Unsolvable {
  readonly status: 'unsolvable';
}

/** What a partial colouring says in the user's names. What it leaves undecided is null. */
export interface Reading {
  readonly labels?: Record<string, boolean | null>;
  readonly values?: Record<string, Whole | null>;
}

export function toSolution(program: Program, colors: Grid): Solution;
export function toSolution<Rows>(program: Program, colors: Grid, spell: Spell<Rows>): Solution<Rows>;
export function toSolution(program: Program, colors: Grid, spell: Spell<unknown> = rowsOf): Solution<unknown> {
  const reading = readingOf(program, colors) as Pick<Solution, 'labels' | 'values'>;
  return { status: 'solved', colors: spell(colors, COLOR_SYMBOLS), ...reading };
}

/** The `labels` and `values` of a result, each left out where the program has none. */
export function readingOf(program: Program, colors: Grid): Reading {
  if (program.labels.size === 0) return {};
  const colorOf = labelColors(program, colors);
  const values = valuesOf(program, colorOf, null);
  return { labels: recordOf(program.labels.keys(), (label) => colorOf(label) ?? null), ...(values && { values }) };
}

/** Looks labels up in a colouring, whole or partial. */
export function labelColors({ labels }: Program, colors: Grid): LabelColors {
  return (label) => {
    const tile = labels.get(label);
    const color = tile ? colors.cells[indexOf(colors, tile)] : UNDECIDED;
    return color === UNDECIDED ? undefined : color === BLUE;
  };
}

/** Without a prototype while it is filled, so that `__proto__` is a name like any other. */
function recordOf<Value>(names: Iterable<string>, valueFor: (name: string) => Value): Record<string, Value> {
  const record: Record<string, Value> = Object.create(null);
  for (const name of names) record[name] = valueFor(name);
  return Object.setPrototypeOf(record, Object.prototype);
}
