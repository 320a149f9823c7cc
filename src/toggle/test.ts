// The kata "Solve the Grid!", as the tester sees it.

import { requireBoolean } from '../grid/arguments.js';
import type { Grid, Size } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { tossCoins } from '../grid/sample.js';
import { type Kata, tabulate } from '../kata/kata.js';
import { TESTER_OPTIONS, type TesterOptions, type TestResult, testFunction, type Untested } from '../kata/tester.js';
import { flawOfMoves, TOGGLE_MISTAKES } from './mistakes.js';
import { applyFlips, flipsOf, toArray } from './moves.js';
import { findWitness, solveGrid } from './solve.js';
import { SYMBOLS } from './syntax.js';

export interface ToggleTestOptions extends TesterOptions {
  /** Also try grids that are not square. */
  readonly rectangles?: boolean;
  /** Also try grids without a solution. For those the function must return null, or throw. */
  readonly unsolvable?: boolean;
}

export type ToggleTestResult = TestResult<number[] | null> | Untested;

/** The kata's own limit. */
const LONGEST_SIDE = 100;
/** Up to so many cells, all grids are few enough to try: 512 at most. */
const MOST_CELLS_FOR_ALL = 9;

/** Tries a solution of the kata on many grids. Any moves that solve a grid are right. */
export async function test(
  solution: (grid: number[][]) => unknown,
  options: ToggleTestOptions = {},
): Promise<ToggleTestResult> {
  checkOptions(options, [...TESTER_OPTIONS, 'rectangles', 'unsolvable']);
  return testFunction(toggleKata(options), solution, options);
}

export function toggleKata({ rectangles = false, unsolvable = false }: ToggleTestOptions): Kata<number[] | null> {
  requireBoolean('rectangles', rectangles);
  requireBoolean('unsolvable', unsolvable);
  return {
    symbols: SYMBOLS,
    names: ['findsolution'],
    longestSide: LONGEST_SIDE,
    allows: ({ width, height }) => rectangles || width === height,
    *allOf(size) {
      const { width, height } = size;
      // The last line is never flipped: flipping all the others does the same.
      for (let lines = 0; lines < 2 ** (height + width - 1); lines++)
        yield solvedBy(size, (line) => (lines >> line) & 1);
      if (!unsolvable || width * height > MOST_CELLS_FOR_ALL) return;
      for (let ones = 0; ones < 2 ** (width * height); ones++) {
        const grid = tabulate(size, (row, col) => (ones >> (row * width + col)) & 1);
        if (findWitness(grid)) yield grid;
      }
    },
    *edgeCasesOf(size) {
      const { width, height } = size;
      // Solved, all zeros, a chessboard, and one flip of the first or last row or column.
      yield solvedBy(size, () => 0);
      yield solvedBy(size, (line) => Number(line < height));
      yield solvedBy(size, (line) => line % 2);
      for (const move of [0, height - 1, height, height + width - 1])
        yield solvedBy(size, (line) => Number(line === move));
      if (unsolvable) yield tabulate(size, (row, col) => Number(row < height - 1 || col < width - 1));
    },
    draw(size, random) {
      const flips = tossCoins(random, size.height + size.width);
      const grid = solvedBy(size, (line) => flips[line]);
      if (unsolvable && random.below(3) === 0) grid.cells[random.below(grid.cells.length)] ^= 1;
      return grid;
    },
    isPuzzle: (grid) => unsolvable || !findWitness(grid),
    *simplify(grid) {
      for (const move of shortestOf(grid) ?? []) yield applyFlips(grid, flipsOf(grid, [move]));
    },
    argumentOf: ({ width, height, cells }) =>
      Array.from({ length: height }, (_, row) => Array.from(cells.subarray(row * width, (row + 1) * width))),
    expected: shortestOf,
    flawOf: flawOfMoves,
    mayRefuse: (grid) => findWitness(grid) !== undefined,
    mistakes: TOGGLE_MISTAKES,
  };
}

function solvedBy(size: Size, isFlipped: (line: number) => number): Grid {
  return tabulate(size, (row, col) => 1 ^ isFlipped(row) ^ isFlipped(size.height + col));
}

function shortestOf(grid: Grid): number[] | null {
  const result = solveGrid(grid);
  return result.status === 'solved' ? toArray(result.moves) : null;
}
