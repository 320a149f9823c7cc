import { type Cnf, END_OF_CLAUSE } from './cnf.js';

export const UNASSIGNED = 2;

/** A formula under a partial assignment, which keeps track of what is left of each clause. */
export class Clauses {
  readonly variableCount: number;
  readonly clauseCount: number;
  /** Clause `c` is `literals` from `clauseStart[c]` up to `clauseStart[c + 1]`. */
  readonly literals: Int32Array;
  readonly clauseStart: Int32Array;
  /** The clauses that literal `l` is in are `occurrences` from `occurrenceStart[l]` up to `occurrenceStart[l + 1]`. */
  readonly occurrences: Int32Array;
  readonly occurrenceStart: Int32Array;
  /** For each clause, how many of its literals are true, and how many are not false. */
  readonly trueCount: Int32Array;
  readonly leftCount: Int32Array;
  /** 0, 1 or `UNASSIGNED` for each variable. */
  readonly values: Uint8Array;
  trailLength = 0;
  private readonly trail: Int32Array;
  private readonly units: Int32Array;

  constructor(formula: Cnf) {
    this.variableCount = formula.variableCount;
    this.literals = new Int32Array(formula.literals.length);
    this.clauseStart = new Int32Array(formula.clauseCount + 1);
    this.clauseCount = this.copyClauses(formula);
    this.occurrences = new Int32Array(this.clauseStart[this.clauseCount]);
    this.occurrenceStart = new Int32Array(2 * this.variableCount + 3);
    this.trueCount = new Int32Array(this.clauseCount);
    this.leftCount = new Int32Array(this.clauseCount);
    this.values = new Uint8Array(this.variableCount + 1).fill(UNASSIGNED);
    this.trail = new Int32Array(this.variableCount);
    this.units = new Int32Array(this.clauseCount);
    this.indexOccurrences();
  }

  lengthOf(clause: number): number {
    return this.clauseStart[clause + 1] - this.clauseStart[clause];
  }

  /** Makes a literal true, and then each literal that a clause is left with. After false, the caller must `undoTo`. */
  assume(literal: number): boolean {
    const { occurrences, occurrenceStart, trueCount, leftCount, units } = this;
    let unitCount = 0;
    for (let next = literal; next !== END_OF_CLAUSE; ) {
      this.values[next >> 1] = (next & 1) ^ 1;
      this.trail[this.trailLength++] = next;
      let consistent = true;
      for (let at = occurrenceStart[next]; at < occurrenceStart[next + 1]; at++) trueCount[occurrences[at]]++;
      for (let at = occurrenceStart[next ^ 1]; at < occurrenceStart[(next ^ 1) + 1]; at++) {
        const left = --leftCount[occurrences[at]];
        if (left === 1) units[unitCount++] = occurrences[at];
        if (left === 0) consistent = false;
      }
      if (!consistent) return false;
      while (unitCount > 0 && trueCount[units[unitCount - 1]] > 0) unitCount--;
      next = unitCount > 0 ? this.unassignedLiteralOf(units[--unitCount]) : END_OF_CLAUSE;
    }
    return true;
  }

  undoTo(trailLength: number): void {
    const { occurrences, occurrenceStart, trueCount, leftCount } = this;
    while (this.trailLength > trailLength) {
      const literal = this.trail[--this.trailLength];
      this.values[literal >> 1] = UNASSIGNED;
      for (let at = occurrenceStart[literal]; at < occurrenceStart[literal + 1]; at++) trueCount[occurrences[at]]--;
      for (let at = occurrenceStart[literal ^ 1]; at < occurrenceStart[(literal ^ 1) + 1]; at++)
        leftCount[occurrences[at]]++;
    }
  }

  private unassignedLiteralOf(clause: number): number {
    let at = this.clauseStart[clause];
    while (this.values[this.literals[at] >> 1] !== UNASSIGNED) at++;
    return this.literals[at];
  }

  /** Leaves out repeated literals, and clauses that have a literal and its negation. Returns how many are kept. */
  private copyClauses({ variableCount, literals }: Cnf): number {
    const lastSeenIn = new Int32Array(2 * variableCount + 2);
    let kept = 0;
    let length = 0;
    let alwaysTrue = false;
    for (let at = 0, clause = 1; at < literals.length; at++) {
      const literal = literals[at];
      if (literal === END_OF_CLAUSE) {
        if (alwaysTrue) length = this.clauseStart[kept];
        else this.clauseStart[++kept] = length;
        alwaysTrue = false;
        clause++;
      } else if (lastSeenIn[literal] !== clause) {
        alwaysTrue ||= lastSeenIn[literal ^ 1] === clause;
        lastSeenIn[literal] = clause;
        this.literals[length++] = literal;
      }
    }
    return kept;
  }

  private indexOccurrences(): void {
    const { literals, clauseStart, occurrences, occurrenceStart } = this;
    for (let at = 0; at < occurrences.length; at++) occurrenceStart[literals[at]]++;
    for (let literal = 1; literal < occurrenceStart.length; literal++)
      occurrenceStart[literal] += occurrenceStart[literal - 1];
    for (let clause = 0; clause < this.clauseCount; clause++) {
      this.leftCount[clause] = this.lengthOf(clause);
      for (let at = clauseStart[clause]; at < clauseStart[clause + 1]; at++)
        occurrences[--occurrenceStart[literals[at]]] = clause;
    }
  }
}
