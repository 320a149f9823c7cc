import { type Grid, indexOf } from '../grid/grid.js';
import { rowsOf } from '../grid/write.js';
import { type LabelColors, type Values, valuesOf } from './names.js';
import { BLUE, COLOR_SYMBOLS, type Program, UNDECIDED } from './program.js';

export interface Solution {
  readonly status: 'solved';
  /** Rows of `R` and `B`. */
  readonly colors: string[];
  /** Whether each label's tile is blue. Left out where the program has no labels. */
  readonly labels?: Record<string, boolean>;
  /** The value of each number. Left out where the program has none. */
  readonly values?: Values;
}

export interface Unsolvable {
  readonly status: 'unsolvable';
}

export function toSolution(program: Program, colors: Grid): Solution {
  const solution: Solution = { status: 'solved', colors: rowsOf(colors, COLOR_SYMBOLS) };
  if (program.labels.size === 0) return solution;
  const values = valuesOf(program, labelColors(program, colors));
  return { ...solution, labels: labelValues(program, colors), ...(values && { values }) };
}

/** Looks labels up in a colouring, whole or partial. */
export function labelColors({ labels }: Program, colors: Grid): LabelColors {
  return (label) => {
    const tile = labels.get(label);
    const color = tile ? colors.cells[indexOf(colors, tile)] : UNDECIDED;
    return color === UNDECIDED ? undefined : color === BLUE;
  };
}

export function labelValues({ labels }: Program, colors: Grid): Record<string, boolean> {
  return Object.fromEntries(Array.from(labels, ([name, tile]) => [name, colors.cells[indexOf(colors, tile)] === BLUE]));
}
