// Moves commute and each undoes itself, so a list of them comes down to its flips: a flag for each line, rows first.

import { badArgument, describeValue } from '../grid/arguments.js';
import { GridwrightError } from '../grid/error.js';
import type { Grid, GridInput, Size } from '../grid/grid.js';
import { inSteps, type Steps } from '../grid/steps.js';
import { parse } from './syntax.js';

/** Move `n` inverts row `n` if `n < height`, else column `n - height`. */
export type Moves = ArrayLike<number> & Iterable<number>;

/** How a result holds moves. The library's way is `toArray`; the command's streams them. */
export type ListMoves<List> = (moves: Int32Array) => List;

export interface MoveLine {
  readonly line: 'row' | 'col';
  readonly index: number;
}

export function lineOf({ height }: Size, move: number): MoveLine {
  return move < height ? { line: 'row', index: move } : { line: 'col', index: move - height };
}

export function describeBadMove({ width, height }: Size, move: string): string {
  const range = (first: number, count: number): string =>
    count === 1 ? `${first}` : `${first} to ${first + count - 1}`;
  return `there is no move ${move}: the rows are ${range(0, height)} and the columns ${range(height, width)}`;
}

export function isMove({ width, height }: Size, move: number): boolean {
  return Number.isInteger(move) && move >= 0 && move < height + width;
}

export function requireMoves(size: Size, moves: Moves): Moves {
  const isList = Array.isArray(moves) || (ArrayBuffer.isView(moves) && 'length' in moves);
  if (!isList) throw badArgument('moves', 'an array of numbers', moves);
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (isMove(size, move)) continue;
    const place = { argument: `moves[${index}]` };
    throw new GridwrightError('bad-move', describeBadMove(size, describeValue(move)), { place });
  }
  return moves;
}

export function flipsOf({ width, height }: Size, moves: Moves): Uint8Array {
  const flips = new Uint8Array(height + width);
  for (let index = 0; index < moves.length; index++) flips[moves[index]] ^= 1;
  return flips;
}

/**
 * The shortest moves with the effect of `flips`, ascending. Inverting every line changes nothing, so the flagged lines
 * and the unflagged ones have the same effect. Of two equally short lists, the one with move 0 is taken.
 */
export function shortestMoves(flips: Uint8Array): Int32Array {
  let flagged = 0;
  for (let line = 0; line < flips.length; line++) flagged += flips[line];
  const unflagged = flips.length - flagged;
  const taken = flagged === unflagged ? flips[0] : Number(flagged < unflagged);
  const moves = new Int32Array(Math.min(flagged, unflagged));
  for (let line = 0, count = 0; count < moves.length; line++) {
    moves[count] = line;
    count += 1 ^ taken ^ flips[line];
  }
  return moves;
}

export function toArray(moves: Moves): number[] {
  const array: number[] = [];
  for (let index = 0; index < moves.length; index++) array.push(moves[index]);
  return array;
}

export function applyFlips({ width, height, cells }: Grid, flips: Uint8Array): Grid {
  const result = new Uint8Array(cells.length);
  for (let row = 0, index = 0; row < height; row++) {
    for (let col = 0; col < width; col++, index++) result[index] = cells[index] ^ flips[row] ^ flips[height + col];
  }
  return { width, height, cells: result };
}

/** The grid that the flips solve. */
export function* gridSolvedBy({ width, height }: Size, flips: Uint8Array): Steps<Grid> {
  const cells = new Uint8Array(width * height);
  yield* inSteps('generating', cells.length, (from, to) => {
    for (let row = Math.floor(from / width), index = from; index < to; row++) {
      const [cell, end, firstCol] = [1 ^ flips[row], Math.min(to, (row + 1) * width), height - row * width];
      for (; index < end; index++) cells[index] = cell ^ flips[firstCol + index];
    }
  });
  return { width, height, cells };
}

export function* gridsAfter(start: Grid, moves: Moves): Generator<Grid, void> {
  const flips = new Uint8Array(start.height + start.width);
  for (const move of moves) {
    flips[move] ^= 1;
    yield applyFlips(start, flips);
  }
}

/** The grid after all the moves. */
export function apply(input: GridInput, moves: Moves): Grid {
  const grid = parse(input);
  return applyFlips(grid, flipsOf(grid, requireMoves(grid, moves)));
}

/** The grid after each move, made only when it is asked for. */
export function steps(input: GridInput, moves: Moves): Iterable<Grid> {
  const grid = parse(input);
  return gridsAfter(grid, requireMoves(grid, moves));
}
