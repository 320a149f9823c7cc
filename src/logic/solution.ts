import { type Grid, indexOf } from '../grid/grid.js';
import { rowsOf } from '../grid/write.js';
import { BLUE, COLOR_SYMBOLS, type Program } from './program.js';

export interface Solution {
  readonly status: 'solved';
  /** Rows of `R` and `B`. */
  readonly colors: string[];
  /** Whether each label's tile is blue. Left out where the program has no labels. */
  readonly labels?: Record<string, boolean>;
}

export interface Unsolvable {
  readonly status: 'unsolvable';
}

export function toSolution(program: Program, colors: Grid): Solution {
  const solution: Solution = { status: 'solved', colors: rowsOf(colors, COLOR_SYMBOLS) };
  return program.labels.size === 0 ? solution : { ...solution, labels: labelValues(program, colors) };
}

export function labelValues({ labels }: Program, colors: Grid): Record<string, boolean> {
  return Object.fromEntries(Array.from(labels, ([name, tile]) => [name, colors.cells[indexOf(colors, tile)] === BLUE]));
}
