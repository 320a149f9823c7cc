import { requireBoolean } from '../grid/arguments.js';
import type { Grid, Tile } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';

// Each is a single bit, so a board can be searched for one several cells at a time.
export const PLAYER = 1;
export const ENEMY = 2;

/** The symbol of each cell value, in order. */
export const SYMBOLS = '012';

/** A grid that is known to have one player, and where. */
export interface Board extends Grid {
  readonly player: Tile;
}

export interface WrapOptions {
  /** Whether a step over an edge comes back in at the opposite one. The default is true. */
  readonly wrap?: boolean;
}

/** What may follow a board in a call: options, or the index that `boards.map` passes, which counts for nothing. */
export type WrapOrIndex = WrapOptions | number;

export function wrapOf(options: WrapOrIndex): boolean {
  if (typeof options === 'number') return true;
  const { wrap = true } = checkOptions(options, ['wrap']);
  return requireBoolean('wrap', wrap);
}

/** The fewest steps between two places on a line of `length` places. */
export function stepsBetween(from: number, to: number, length: number, wrap: boolean): number {
  const direct = Math.abs(to - from);
  return wrap ? Math.min(direct, length - direct) : direct;
}
