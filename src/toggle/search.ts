import type { Grid } from '../grid/grid.js';
import { Random } from '../grid/random.js';

/** The search stops to ask whether to go on after about so many visits to a cell: less than a millisecond. */
const WORK_BETWEEN_YIELDS = 1 << 18;
// The figures below are rules of thumb for tabu search. They bear on how soon good flips turn up, and on nothing else.
/** A walk is long enough to leave a valley once each line of the shorter side could be flipped some tens of times. */
const TABU_STEPS_PER_LINE = 30;
/** A flipped line stays put for a few steps, more on a large grid. The random part keeps a walk from cycling. */
const TENURE = { LEAST: 2, LINES_PER_STEP: 16, MOST_RANDOM: 12 };
/** Most rounds start near the best flips so far. Now and then one starts afresh, in case those are a dead end. */
const ROUNDS_PER_RESTART = 4;
const SHAKEN_SHARE = 1 / 6;

/**
 * Iterated tabu search for flips that leave few zeros. It never ends by itself: its generators yield now and then,
 * and `bestFlips` is good whenever they do.
 */
export class LocalSearch {
  readonly bestFlips: Uint8Array;
  /** How many cells have been visited: a clock that runs alike on every machine. */
  work = 0;
  private readonly flips: Uint8Array;
  /** By how many zeros a flip of each line would improve the grid. */
  private readonly gains: Int32Array;
  private readonly random = new Random('search');
  private zeros = 0;
  private fewestZeros: number;
  private nextYield: number;

  /** `plannedWork` lets a short search yield sooner than it otherwise would. */
  constructor(
    private readonly grid: Grid,
    plannedWork: number,
  ) {
    this.nextYield = Math.min(plannedWork, WORK_BETWEEN_YIELDS);
    const { width, height, cells } = grid;
    this.flips = new Uint8Array(height + width);
    this.bestFlips = new Uint8Array(height + width);
    this.gains = new Int32Array(height + width);
    for (let row = 0, index = 0; row < height; row++) {
      for (let col = 0; col < width; col++, index++) {
        this.gains[row] += 1 - 2 * cells[index];
        this.gains[height + col] += 1 - 2 * cells[index];
        this.zeros += 1 - cells[index];
      }
    }
    this.fewestZeros = this.zeros;
  }

  *run(): Generator<undefined, never> {
    const { width, height, cells } = this.grid;
    // A grid that is nearly solvable has most of its answer in any one row.
    for (let col = 0; col < width; col++) if (cells[col] === 0 && this.flip(height + col)) yield;
    for (let round = 1; ; round++) {
      yield* this.descend();
      yield* this.wander();
      yield* this.shake(round % ROUNDS_PER_RESTART === 0 ? 1 / 2 : SHAKEN_SHARE);
    }
  }

  /** Flips lines for as long as one has more zeros than ones. */
  private *descend(): Generator<undefined, void> {
    for (let before = Infinity; this.zeros < before; ) {
      before = this.zeros;
      for (let line = 0; line < this.gains.length; line++) if (this.gains[line] > 0 && this.flip(line)) yield;
    }
    this.keepIfBest();
  }

  /** Takes the best flip even if it is for the worse, but not one that was just made. */
  private *wander(): Generator<undefined, void> {
    const shorter = Math.min(this.grid.width, this.grid.height);
    const tenure = TENURE.LEAST + Math.floor(shorter / TENURE.LINES_PER_STEP);
    const tabuUntil = new Int32Array(this.gains.length);
    for (let step = 0; step < TABU_STEPS_PER_LINE * shorter; step++) {
      const line = this.bestAllowed(tabuUntil, step);
      tabuUntil[line] = step + tenure + this.random.below(Math.min(shorter, TENURE.MOST_RANDOM));
      if (this.flip(line)) yield;
      this.keepIfBest();
    }
  }

  private bestAllowed(tabuUntil: Int32Array, step: number): number {
    const { gains } = this;
    const record = this.zeros - this.fewestZeros;
    let best = 0;
    let bestGain = -0x40000000;
    for (let line = 0; line < gains.length; line++) {
      if (gains[line] > bestGain && (tabuUntil[line] <= step || gains[line] > record)) {
        best = line;
        bestGain = gains[line];
      }
    }
    this.work += gains.length;
    return best;
  }

  /** Goes back to the best flips, with a share of them changed at random. */
  private *shake(share: number): Generator<undefined, void> {
    for (let line = 0; line < this.flips.length; line++) {
      const wanted = this.bestFlips[line] ^ Number(this.random.fraction() < share);
      if (this.flips[line] !== wanted && this.flip(line)) yield;
    }
  }

  /** Returns whether it is time to yield. */
  private flip(line: number): boolean {
    const { width, height } = this.grid;
    this.flips[line] ^= 1;
    this.zeros -= this.gains[line];
    this.gains[line] = -this.gains[line];
    if (line < height) this.updateCrossings(this.flips[line], line * width, 1, height, width);
    else this.updateCrossings(this.flips[line], line - height, width, 0, height);
    if (this.work < this.nextYield) return false;
    this.nextYield = this.work + WORK_BETWEEN_YIELDS;
    this.keepIfBest();
    return true;
  }

  private updateCrossings(flipped: number, start: number, stride: number, firstLine: number, count: number): void {
    const { gains, flips } = this;
    const { cells } = this.grid;
    for (let line = firstLine, index = start; line < firstLine + count; line++, index += stride) {
      gains[line] += 2 - 4 * (cells[index] ^ flipped ^ flips[line]);
    }
    this.work += count;
  }

  private keepIfBest(): void {
    if (this.zeros >= this.fewestZeros) return;
    this.fewestZeros = this.zeros;
    this.bestFlips.set(this.flips);
  }
}
