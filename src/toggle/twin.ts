/*
 * An unsolvable twin of a solvable grid. Swapping a zero and a one that are not neighbours, and that have as many ones
 * beside them and as many above and below them, leaves the counts of zeros and of each pair of neighbours as they were.
 * It also leaves no solution, since any moves that change something change at least a whole line's worth of cells.
 */

import type { Size } from '../grid/grid.js';
import type { Random } from '../grid/random.js';

/** Enough to find the one good pair among the nine inner cells of a 5x5 grid, 99 times in 100. */
const TRIES = 200;

/** Below 3x5, no two inner cells lie apart. */
export function hasRoomForTwins({ width, height }: Size): boolean {
  return Math.min(width, height) >= 3 && width * height >= 15;
}

/** The solvable grid that `flips` solve, seen by its inner cells alone and without being built. */
export class InnerCells {
  private readonly count: number;

  constructor(
    private readonly size: Size,
    private readonly flips: Uint8Array,
  ) {
    this.count = (size.width - 2) * (size.height - 2);
  }

  /** The indices in the grid of two cells to swap, if some turn up. */
  drawSwap(random: Random): number[] | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      const [first, second] = [this.indexOf(random.below(this.count)), this.indexOf(random.below(this.count))];
      if (this.canSwap(first, second)) return [first, second];
    }
    return undefined;
  }

  hasSwap(): boolean {
    for (let first = 1; first < this.count; first++) {
      for (let second = 0; second < first; second++) {
        if (this.canSwap(this.indexOf(first), this.indexOf(second))) return true;
      }
    }
    return false;
  }

  private indexOf(inner: number): number {
    const { width } = this.size;
    return (1 + Math.floor(inner / (width - 2))) * width + 1 + (inner % (width - 2));
  }

  private canSwap(first: number, second: number): boolean {
    const isAlike = (stride: number): boolean =>
      Math.abs(first - second) !== stride &&
      this.at(first - stride) + this.at(first + stride) === this.at(second - stride) + this.at(second + stride);
    return this.at(first) !== this.at(second) && isAlike(1) && isAlike(this.size.width);
  }

  private at(index: number): number {
    const { width, height } = this.size;
    return 1 ^ this.flips[Math.floor(index / width)] ^ this.flips[height + (index % width)];
  }
}
