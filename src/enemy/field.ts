import type { Grid, GridInput } from '../grid/grid.js';
import { ENEMY, type WrapOptions, wrapOf } from './board.js';
import { readBoard } from './syntax.js';

export interface Field {
  /** A row for each row of the board. All are null where there is no enemy. */
  readonly distances: (number | null)[][];
}

/** The distance from every cell to its nearest enemy. */
export function field(input: GridInput, options: WrapOptions = {}): Field {
  const board = readBoard(input);
  const flat = distanceField(board, wrapOf(options));
  const distances: (number | null)[][] = [];
  for (let start = 0; start < flat.length; start += board.width) {
    const row = new Array<number | null>(board.width);
    for (let col = 0; col < board.width; col++) row[col] = flat[start + col] < 0 ? null : flat[start + col];
    distances.push(row);
  }
  return { distances };
}

/**
 * The distances row after row, or -1 in each cell where there is no enemy. A shortest path can go along a row and then
 * along a column, so it is enough to spread distances within the rows, and then within the columns.
 */
export function distanceField({ width, height, cells }: Grid, wrap: boolean): Int32Array {
  const distances = new Int32Array(cells.length);
  if (!cells.includes(ENEMY)) return distances.fill(-1);
  for (let index = 0; index < cells.length; index++) distances[index] = cells[index] === ENEMY ? 0 : width + height;
  if (width > 1) for (let start = 0; start < cells.length; start += width) spread(distances, start, width, 1, wrap);
  spread(distances, 0, cells.length, width, wrap);
  return distances;
}

/** Within `length` cells from `start`, lowers each to one more than those `stride` before and after it. */
function spread(distances: Int32Array, start: number, length: number, stride: number, wrap: boolean): void {
  const end = start + length;
  if (wrap) {
    // One sweep each way brings to both ends what has to cross the seam.
    sweep(distances, start, end, stride);
    for (let first = start, last = end - stride; first < start + stride; first++, last++) {
      distances[first] = Math.min(distances[first], distances[last] + 1);
      distances[last] = Math.min(distances[last], distances[first] + 1);
    }
  }
  sweep(distances, start, end, stride);
}

function sweep(distances: Int32Array, start: number, end: number, stride: number): void {
  for (let at = start + stride; at < end; at++) distances[at] = Math.min(distances[at], distances[at - stride] + 1);
  for (let at = end - stride - 1; at >= start; at--)
    distances[at] = Math.min(distances[at], distances[at + stride] + 1);
}
