import type { Budget } from '../../grid/budget.js';
import { BLUE, RED } from '../program.js';
import { argueClash, type Fact, type Lemma, rulesOf } from './argument.js';
import type { Deducer } from './deducer.js';
import { DIFFICULTIES, type Difficulty, LOOKAHEAD } from './difficulty.js';

export interface Finding {
  readonly lemma: Lemma;
  readonly difficulty: Difficulty;
}

export interface Scope {
  /** The tiles about which something may be supposed. */
  readonly tiles: Int32Array;
  /** A solution, if one is known. Its colours can't fail, so they aren't tried. */
  readonly solution?: Uint8Array;
  /** The reading of `deducer.work` at which to stop looking. */
  readonly workLimit: number;
}

/** On a large grid, the shortest of so many arguments is short enough. */
const MOST_COMPARED = 64;
const WORK_BETWEEN_PAUSES = 20_000;

/** Looks for suppositions that fail: a colour for one tile, from which the rules lead to a contradiction. */
export class Prober {
  /** At `2 * tile + color`, the last sweep in which supposing that could tell nothing new. */
  private readonly coveredIn: Int32Array;
  private sweep = 0;
  /** Whether looking further ahead could have told more. */
  private wasCutShort = false;
  private nextPause = 0;

  constructor(
    readonly deducer: Deducer,
    private readonly budget: Budget,
  ) {
    this.coveredIn = new Int32Array(2 * deducer.colors.length);
  }

  /** The failing supposition that takes the least looking ahead and, of those, the fewest rules. */
  async easiest(scope: Scope): Promise<Finding | undefined> {
    for (const difficulty of DIFFICULTIES) {
      this.wasCutShort = false;
      const lemma = await this.shortest(scope, LOOKAHEAD[difficulty]);
      if (lemma) return { lemma, difficulty };
      if (!this.wasCutShort) break;
    }
    return undefined;
  }

  /**
   * Colours all the tiles that reasoning of some difficulty can reach, and returns false at a contradiction. Knowing
   * more never makes a supposition harder, so the outcome is that of following hints, whatever their order.
   */
  async exhaust({ tiles, workLimit }: Scope, difficulty: Difficulty): Promise<boolean> {
    const { deducer } = this;
    if (!deducer.propagate()) return false;
    for (let known = -1; known < deducer.length; ) {
      known = deducer.length;
      this.sweep++;
      for (let at = 0; at < tiles.length && deducer.work < workLimit; at++) {
        if (deducer.work >= this.nextPause) await this.pause();
        for (let color = RED; color <= BLUE; color++) {
          const lemma = this.probe(tiles[at], color, LOOKAHEAD[difficulty]);
          if (!lemma) continue;
          deducer.assign(lemma.tile, lemma.color);
          if (!deducer.propagate()) return false;
        }
      }
    }
    return true;
  }

  /** The supposition to begin a case analysis with: the one that, either way, colours most. */
  async mostTelling({ tiles, workLimit }: Scope): Promise<Fact | undefined> {
    const { deducer } = this;
    let best: Fact | undefined;
    let bestScore = 0;
    for (let at = 0; at < tiles.length && deducer.work < workLimit; at++) {
      const tile = tiles[at];
      if (!deducer.isOpen(tile) || (best && deducer.isWire(tile))) continue;
      if (deducer.work >= this.nextPause) await this.pause();
      const [red, blue] = [this.reach(tile, RED), this.reach(tile, BLUE)];
      if (red * blue <= bestScore) continue;
      best = { tile, color: blue > red ? BLUE : RED };
      bestScore = red * blue;
    }
    return best;
  }

  private reach(tile: number, color: number): number {
    const { deducer } = this;
    const start = deducer.length;
    deducer.assign(tile, color);
    deducer.propagate();
    const reach = deducer.length - start;
    deducer.undoTo(start);
    return reach;
  }

  private async shortest({ tiles, solution, workLimit }: Scope, lookahead: number): Promise<Lemma | undefined> {
    const { deducer } = this;
    let best: Lemma | undefined;
    let fewestRules = Infinity;
    this.sweep++;
    for (let at = 0, compared = 0; at < tiles.length && compared < MOST_COMPARED && deducer.work < workLimit; at++) {
      if (deducer.work >= this.nextPause) await this.pause();
      for (let color = RED; color <= BLUE; color++) {
        const lemma = solution?.[tiles[at]] === color ? undefined : this.probe(tiles[at], color, lookahead);
        if (!lemma) continue;
        compared++;
        const ruleCount = rulesOf(lemma.refutation).length;
        if (ruleCount < fewestRules) [best, fewestRules] = [lemma, ruleCount];
      }
    }
    return best;
  }

  /** Tries one supposition on a settled deducer, and takes it back. */
  private probe(tile: number, color: number, lookahead: number): Lemma | undefined {
    const { deducer } = this;
    if (!deducer.isOpen(tile) || this.coveredIn[2 * tile + color] === this.sweep) return undefined;
    const start = deducer.length;
    deducer.assign(tile, color);
    const wiresHold = deducer.propagate(0);
    const wireEnd = deducer.length;
    const holds = wiresHold && deducer.propagate(lookahead);
    this.wasCutShort ||= !deducer.settled;
    // The rest of its wire would fare the same. So would all that it implies, if that came to a harmless end.
    this.cover(start, holds && deducer.settled ? deducer.length : wireEnd);
    const lemma = holds ? undefined : { tile, color: color ^ 1, refutation: argueClash(deducer, start + 1) };
    deducer.undoTo(start);
    return lemma;
  }

  private cover(start: number, end: number): void {
    const { trail, colors } = this.deducer;
    for (let at = start; at < end; at++) this.coveredIn[2 * trail[at] + colors[trail[at]]] = this.sweep;
  }

  private async pause(): Promise<void> {
    this.nextPause = this.deducer.work + WORK_BETWEEN_PAUSES;
    if (this.budget.due) await this.budget.pause('reasoning');
  }
}

/** The tiles with the gates and empty ones first: an argument is shortest when it starts where a wire does. */
export function sourcesFirst(deducer: Deducer, tiles: Int32Array): Int32Array {
  const ordered = new Int32Array(tiles.length);
  let length = 0;
  for (let at = 0; at < tiles.length; at++) if (!deducer.isWire(tiles[at])) ordered[length++] = tiles[at];
  for (let at = 0; at < tiles.length; at++) if (deducer.isWire(tiles[at])) ordered[length++] = tiles[at];
  return ordered;
}

export function allTiles({ colors }: Deducer): Int32Array {
  const tiles = new Int32Array(colors.length);
  for (let tile = 0; tile < tiles.length; tile++) tiles[tile] = tile;
  return tiles;
}
