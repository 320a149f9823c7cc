import { requireBoolean, requireInteger, requireOptions } from '../grid/arguments.js';
import { describeSize, type Grid, type Size } from '../grid/grid.js';
import { requireSize } from '../grid/limits.js';
import type { Random } from '../grid/random.js';
import { chooseFlags, impossible, randomFrom, tossCoins } from '../grid/sample.js';
import { rowsOf } from '../grid/write.js';
import { applyFlips, shortestMoves, toArray } from './moves.js';
import { findWitness } from './solve.js';
import { SYMBOLS } from './syntax.js';

export interface GenerateOptions extends Size {
  readonly seed: number | string;
  /** The length of the shortest solution. */
  readonly length?: number;
  readonly unsolvable?: boolean;
}

export interface Generated {
  readonly grid: string[];
  /** The shortest moves, or null for an unsolvable grid. */
  readonly answer: number[] | null;
}

/** A puzzle, drawn uniformly from all that meet the request: by default, from all solvable grids of the size. */
export function generate(options: GenerateOptions): Generated {
  const { grid, answer } = generateGrid(options);
  return { grid: rowsOf(grid, SYMBOLS), answer: answer && toArray(answer) };
}

export function generateGrid(options: GenerateOptions): { grid: Grid; answer: Int32Array | null } {
  const size = requireSize(requireOptions(options));
  const { seed, length, unsolvable = false } = options;
  const random = randomFrom(seed);
  if (length !== undefined) requireInteger('length', length, 0);
  if (requireBoolean('unsolvable', unsolvable)) {
    if (length !== undefined) throw impossible('length', 'an unsolvable grid has no solution of any length');
    return { grid: unsolvableGrid(size, random), answer: null };
  }

  // Each solvable grid comes of exactly two sets of flips, so uniform flips give uniform grids.
  const lines = size.height + size.width;
  if (length !== undefined && 2 * length > lines) {
    throw impossible('length', `no ${describeSize(size)} grid needs ${length} moves: the most is ${lines >> 1}`);
  }
  const flips = length === undefined ? tossCoins(random, lines) : chooseFlags(random, lines, length);
  const solved = { ...size, cells: new Uint8Array(size.width * size.height).fill(1) };
  return { grid: applyFlips(solved, flips), answer: shortestMoves(flips) };
}

function unsolvableGrid(size: Size, random: Random): Grid {
  if (size.width === 1 || size.height === 1) {
    throw impossible('unsolvable', `every ${describeSize(size)} grid can be solved: an unsolvable one is at least 2x2`);
  }
  // At least half of all grids are unsolvable.
  for (;;) {
    const grid = { ...size, cells: tossCoins(random, size.width * size.height) };
    if (findWitness(grid)) return grid;
  }
}
