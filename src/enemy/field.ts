import type { Grid, GridInput } from '../grid/grid.js';
import { finish, inSteps, type Steps } from '../grid/steps.js';
import { ENEMY, type WrapOrIndex, wrapOf } from './board.js';
import { readBoard } from './syntax.js';

export interface DistanceField {
  /** A row for each row of the board. All are null where there is no enemy. */
  readonly distances: (number | null)[][];
}

const STAGE = 'measuring distances';

/** The distance from every cell to its nearest enemy. */
export function field(input: GridInput, options: WrapOrIndex = {}): DistanceField {
  const board = readBoard(input);
  const flat = finish(distanceField(board, wrapOf(options)));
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
export function* distanceField({ width, height, cells }: Grid, wrap: boolean): Steps<Int32Array> {
  const distances = new Int32Array(cells.length);
  if (!cells.includes(ENEMY)) return distances.fill(-1);
  yield* inSteps(STAGE, cells.length, (from, to) => {
    for (let index = from; index < to; index++) distances[index] = cells[index] === ENEMY ? 0 : width + height;
  });
  yield* inSteps(STAGE, width > 1 ? cells.length : 0, (from, to) => {
    for (let start = Math.ceil(from / width) * width; start < to; start += width) {
      if (wrap) crossSeam(distances, start, start + width, 1);
      sweep(distances, start, start + width, 1);
    }
  });
  if (wrap) crossSeam(distances, 0, cells.length, width);
  yield { stage: STAGE };
  sweep(distances, 0, cells.length, width);
  return distances;
}

/** One sweep brings to both ends of each line what has to cross the seam between them. */
function crossSeam(distances: Int32Array, start: number, end: number, stride: number): void {
  sweep(distances, start, end, stride);
  for (let first = start, last = end - stride; first < start + stride; first++, last++) {
    distances[first] = Math.min(distances[first], distances[last] + 1);
    distances[last] = Math.min(distances[last], distances[first] + 1);
  }
}

/** From `start` up to `end`, lowers each cell to one more than those `stride` before and after it. */
function sweep(distances: Int32Array, start: number, end: number, stride: number): void {
  for (let at = start + stride; at < end; at++) distances[at] = Math.min(distances[at], distances[at - stride] + 1);
  for (let at = end - stride - 1; at >= start; at--)
    distances[at] = Math.min(distances[at], distances[at + stride] + 1);
}
