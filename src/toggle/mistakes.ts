// What solutions of the kata get wrong.

import { describeValue } from '../grid/arguments.js';
import type { Grid } from '../grid/grid.js';
import { answersLike, failsOnlyOn, isOblong, type KnownMistake } from '../kata/kata.js';
import { checkMoves } from './check.js';
import { describeBadMove, isMove } from './moves.js';
import { findWitness } from './solve.js';

/** What is wrong with a value as the answer to a grid, if anything. */
export function flawOfMoves(grid: Grid, got: unknown): string | undefined {
  if (findWitness(grid)) return got === null ? undefined : 'but the grid has no solution: return null, or throw';
  if (!Array.isArray(got)) return 'which is not an array of moves';
  const bad = got.findIndex((move) => !isMove(grid, move));
  if (bad >= 0) return `but ${describeBadMove(grid, describeValue(got[bad]))}`;
  const verdict = checkMoves(grid, got);
  return verdict.valid ? undefined : `but ${verdict.message}`;
}

const isSolvable = (grid: Grid): boolean => !findWitness(grid);

/** A mistake that `mend` undoes in every answer. */
function mendedBy(mend: (moves: number[], grid: Grid) => number[]): KnownMistake['explains'] {
  const isMended = (grid: Grid, got: unknown): boolean => Array.isArray(got) && !flawOfMoves(grid, mend(got, grid));
  return answersLike(({ grid, got }) => isMended(grid, got), isSolvable);
}

function renumbered(move: (given: number, grid: Grid) => number): KnownMistake['explains'] {
  return mendedBy((moves, grid) => moves.map((given) => move(given, grid)));
}

/** The columns that are left to invert once the `moves` on rows are made. */
function columnsLeft(moves: readonly number[], { width, height, cells }: Grid): number[] {
  const firstRowFlipped = moves.filter((move) => move === 0).length % 2;
  return Array.from({ length: width }, (_, col) => height + col).filter(
    (move) => cells[move - height] === firstRowFlipped,
  );
}

/** Whether some moves are a solution's rows and columns, each counted from 0. */
function countsColumnsFromZero(grid: Grid, got: unknown): boolean {
  if (!Array.isArray(got)) return false;
  const { width, height, cells } = grid;
  const sorted = (moves: number[]): string => String([...moves].sort((one, other) => one - other));
  return [0, 1].some((firstRowFlipped) => {
    const rows = Array.from({ length: height }, (_, row) => row).filter(
      (row) => cells[row * width] ^ cells[0] ^ firstRowFlipped,
    );
    return sorted([...rows, ...columnsLeft(rows, grid).map((move) => move - height)]) === sorted(got);
  });
}

export const TOGGLE_MISTAKES: readonly KnownMistake[] = [
  {
    name: 'solved-grid',
    message: 'It forgets the grid that is solved already. The answer to that is an empty array.',
    explains: failsOnlyOn(({ cells }) => !cells.includes(0), isSolvable),
  },
  {
    name: 'unsolvable-grid',
    message: 'It does not notice that a grid has no solution.',
    explains: failsOnlyOn((grid) => !isSolvable(grid)),
  },
  {
    name: 'counts-from-one',
    message: 'It numbers the moves from 1. The first row is move 0.',
    explains: renumbered((move) => move - 1),
  },
  {
    name: 'columns-first',
    message: 'It mixes up rows and columns. The rows are the first moves, and the columns come after them.',
    explains: renumbered((move, { width, height }) => (move < width ? move + height : move - width)),
  },
  {
    name: 'columns-from-zero',
    message: 'It numbers the columns from 0, like the rows. Column c is move height + c.',
    explains: answersLike(({ grid, got }) => countsColumnsFromZero(grid, got), isSolvable),
  },
  {
    name: 'all-zeros',
    message: 'Its moves turn every cell to 0. A grid is solved when every cell is 1.',
    explains: mendedBy((moves, { height }) => [...moves, ...Array.from({ length: height }, (_, row) => row)]),
  },
  {
    name: 'corner-twice',
    message: 'It reads the first row and the first column as they were, so a 0 in the corner is inverted twice.',
    explains: mendedBy((moves, { height, cells }) =>
      cells[0] === 1 ? moves : [...moves, ...Array.from({ length: height }, (_, row) => row)],
    ),
  },
  {
    name: 'rows-only',
    message: 'It never inverts a column.',
    explains: answersLike(
      ({ grid, got }) => Array.isArray(got) && got.every((move) => isMove(grid, move) && move < grid.height),
      isSolvable,
    ),
  },
  {
    name: 'width-and-height',
    message: 'It is right on square grids only, so it mixes up width and height. Column c is move height + c.',
    explains: failsOnlyOn(isOblong, isSolvable),
  },
  {
    name: 'long-rows',
    message: 'It is right only up to about 32 cells a side. A longer row does not fit the bits of an integer.',
    explains: (failure, trials) =>
      Math.max(failure.grid.width, failure.grid.height) <= 33 &&
      failsOnlyOn(({ width, height }) => Math.max(width, height) >= 31)(failure, trials),
  },
];
