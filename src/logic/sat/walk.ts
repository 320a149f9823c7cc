import { Random } from '../../grid/random.js';
import type { Steps } from '../../grid/steps.js';
import { Clauses } from './clauses.js';
import type { Cnf } from './cnf.js';

/** About a millisecond. */
const FLIPS_PER_STEP = 2048;
/** The odds of a flip that breaks no clause, one clause, and so on: probSAT's curve for clauses of three. */
const ODDS = [1000, 180, 70, 35, 20, 13, 9, 6, 4, 3, 2, 1];

/**
 * A random walk towards a solution: it flips a variable of a false clause, most likely one that breaks few others.
 * It changes the `values` that it starts from.
 */
export class Walker {
  private readonly clauses: Clauses;
  private falseCount = 0;
  private readonly falseClauses: Int32Array;
  /** Where each false clause is in `falseClauses`. */
  private readonly slotOf: Int32Array;
  private readonly trueCount: Int32Array;
  private readonly random = new Random('walk');

  constructor(
    cnf: Cnf,
    readonly values: Uint8Array,
  ) {
    this.clauses = new Clauses(cnf);
    const { clauseCount, clauseStart, literals } = this.clauses;
    this.falseClauses = new Int32Array(clauseCount);
    this.slotOf = new Int32Array(clauseCount);
    this.trueCount = new Int32Array(clauseCount);
    for (let clause = 0; clause < clauseCount; clause++) {
      for (let at = clauseStart[clause]; at < clauseStart[clause + 1]; at++) {
        this.trueCount[clause] += values[literals[at] >> 1] ^ (literals[at] & 1);
      }
      if (this.trueCount[clause] === 0) this.addFalse(clause);
    }
  }

  /** Tells whether it has reached a solution. It stops after `patience` flips that set no new record. */
  *walk(patience: number): Steps<boolean> {
    for (let flips = 0, record = Infinity, recordAt = 0; this.falseCount > 0; flips++) {
      if (this.falseCount < record) {
        record = this.falseCount;
        recordAt = flips;
      }
      if (flips - recordAt > patience) return false;
      if (flips % FLIPS_PER_STEP === 0) yield { stage: 'searching' };
      this.flip();
    }
    return true;
  }

  private flip(): void {
    const { clauseStart, literals } = this.clauses;
    const clause = this.falseClauses[this.draw(this.falseCount)];
    let chosen = 0;
    for (let at = clauseStart[clause], total = 0; at < clauseStart[clause + 1]; at++) {
      const odds = ODDS[Math.min(this.countBreaks(literals[at]), ODDS.length - 1)];
      total += odds;
      if (this.draw(total) < odds) chosen = literals[at];
    }
    this.makeTrue(chosen);
  }

  /** Nearly uniform, which is enough here, and stays in small integers. */
  private draw(bound: number): number {
    return (this.random.bits() >>> 2) % bound;
  }

  private countBreaks(literal: number): number {
    const { occurrences, occurrenceStart } = this.clauses;
    let breaks = 0;
    for (let at = occurrenceStart[literal ^ 1]; at < occurrenceStart[(literal ^ 1) + 1]; at++) {
      if (this.trueCount[occurrences[at]] === 1) breaks++;
    }
    return breaks;
  }

  private makeTrue(literal: number): void {
    const { occurrences, occurrenceStart } = this.clauses;
    this.values[literal >> 1] ^= 1;
    for (let at = occurrenceStart[literal]; at < occurrenceStart[literal + 1]; at++) {
      if (this.trueCount[occurrences[at]]++ === 0) this.removeFalse(occurrences[at]);
    }
    for (let at = occurrenceStart[literal ^ 1]; at < occurrenceStart[(literal ^ 1) + 1]; at++) {
      if (--this.trueCount[occurrences[at]] === 0) this.addFalse(occurrences[at]);
    }
  }

  private addFalse(clause: number): void {
    this.slotOf[clause] = this.falseCount;
    this.falseClauses[this.falseCount++] = clause;
  }

  private removeFalse(clause: number): void {
    const last = this.falseClauses[--this.falseCount];
    this.falseClauses[this.slotOf[clause]] = last;
    this.slotOf[last] = this.slotOf[clause];
  }
}
