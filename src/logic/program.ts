import type { Grid, GridInput, Tile } from '../grid/grid.js';

/** A Grid logic program. Each cell is an index into `ENTITIES`. */
export interface Program extends Grid {
  readonly labels: ReadonlyMap<string, Tile>;
}

export type ProgramInput = Program | GridInput;

// The cells of a colouring. Only a partial one has undecided tiles.
export const RED = 0;
export const BLUE = 1;
export const UNDECIDED = 2;

/** The symbol of each colour, in order. */
export const COLOR_SYMBOLS = 'RB?';

export type Color = 'red' | 'blue';
export const COLOR_NAMES: readonly Color[] = ['red', 'blue'];
