// A twin of a solvable grid is an unsolvable one with as many zeros, and as many of each pair of neighbours.

import type { Size } from '../grid/grid.js';
import type { Random } from '../grid/random.js';
import { findWitness } from './solve.js';

/** The twins of the grids of one size. A solvable grid is known by the flips that solve it, and need not be built. */
export interface Twins {
  has(flips: Uint8Array): boolean;
  /** The indices of the cells to invert for a random twin, if one turns up. */
  draw(flips: Uint8Array, random: Random): number[] | undefined;
}

/** Small grids seldom have two cells to swap. Up to this many cells, going through all grids takes only a moment. */
const MOST_CELLS_LISTED = 16;
const listed = new Map<string, Twins>();

/** Both sides must be at least 2. */
export function twinsFor(size: Size): Twins {
  const { width, height } = size;
  if (Math.min(width, height) === 2) return nearTwins(size);
  if (width * height > MOST_CELLS_LISTED) return swappedTwins(size);
  const twins = listed.get(`${width} ${height}`) ?? listedTwins(size);
  listed.set(`${width} ${height}`, twins);
  return twins;
}

function cellAt({ width, height }: Size, flips: Uint8Array, index: number): number {
  return 1 ^ flips[Math.floor(index / width)] ^ flips[height + (index % width)];
}

/** Enough to find the one good pair among the nine inner cells of a 5x5 grid, 99 times in 100. */
const TRIES = 200;

/**
 * Swaps an inner zero and one that lie apart, and have as many ones beside them and as many above and below them. That
 * leaves no solution, since moves that change anything change at least three cells.
 */
function swappedTwins(size: Size): Twins {
  const { width, height } = size;
  const count = (width - 2) * (height - 2);
  const indexOf = (inner: number): number => (1 + Math.floor(inner / (width - 2))) * width + 1 + (inner % (width - 2));
  const canSwap = (flips: Uint8Array, first: number, second: number): boolean => {
    const around = (index: number, stride: number): number =>
      cellAt(size, flips, index - stride) + cellAt(size, flips, index + stride);
    const isAlike = (stride: number): boolean =>
      Math.abs(first - second) !== stride && around(first, stride) === around(second, stride);
    return cellAt(size, flips, first) !== cellAt(size, flips, second) && isAlike(1) && isAlike(width);
  };
  return {
    has(flips) {
      for (let first = 1; first < count; first++) {
        for (let second = 0; second < first; second++) if (canSwap(flips, indexOf(first), indexOf(second))) return true;
      }
      return false;
    },
    draw(flips, random) {
      for (let tries = 0; tries < TRIES; tries++) {
        const [first, second] = [indexOf(random.below(count)), indexOf(random.below(count))];
        if (canSwap(flips, first, second)) return [first, second];
      }
      return undefined;
    },
  };
}

/** Sorts all the unsolvable grids by their counts. A grid is a number here, with a bit for each cell. */
function listedTwins(size: Size): Twins {
  const { width, height } = size;
  const cells = new Uint8Array(width * height);
  const countsOfCells = (): string => {
    const counts = new Array<number>(9).fill(0);
    cells.forEach((cell, index) => {
      if (index % width > 0) counts[2 * cells[index - 1] + cell]++;
      if (index >= width) counts[4 + 2 * cells[index - width] + cell]++;
      counts[8] += cell;
    });
    return String.fromCharCode(...counts);
  };
  const byCounts = new Map<string, number[]>();
  for (let bits = 0; bits < 2 ** cells.length; bits++) {
    for (let index = 0; index < cells.length; index++) cells[index] = (bits >> index) & 1;
    if (!findWitness({ width, height, cells })) continue;
    const counts = countsOfCells();
    if (!byCounts.get(counts)?.push(bits)) byCounts.set(counts, [bits]);
  }
  const twinsOf = (flips: Uint8Array): number[] | undefined => {
    for (let index = 0; index < cells.length; index++) cells[index] = cellAt(size, flips, index);
    return byCounts.get(countsOfCells());
  };
  return {
    has: (flips) => twinsOf(flips) !== undefined,
    draw(flips, random) {
      const twins = twinsOf(flips);
      if (!twins) return undefined;
      const bits = random.pick(twins);
      return [...cells.keys()].filter((index) => cellAt(size, flips, index) !== ((bits >> index) & 1));
    },
  };
}

/**
 * A grid two cells across has no twins: it is solvable exactly when the pairs across it are all equal or all unequal.
 * A swap between two such pairs at least keeps the zeros. At 2x2 it would keep a solution too, so one cell is inverted.
 */
function nearTwins(size: Size): Twins {
  const { width, height } = size;
  const pairOf = (index: number): number => (width === 2 ? index >> 1 : index % width);
  return {
    has: () => true,
    draw(flips, random) {
      const first = random.below(width * height);
      for (let tries = 0; tries < TRIES && width * height > 4; tries++) {
        const second = random.below(width * height);
        const differs = cellAt(size, flips, first) !== cellAt(size, flips, second);
        if (differs && pairOf(first) !== pairOf(second)) return [first, second];
      }
      return [first];
    },
  };
}
