import { type Cnf, END_OF_CLAUSE } from './cnf.js';

/** A formula with an index from each literal to its clauses. */
export class Clauses {
  readonly clauseCount: number;
  /** Clause `c` is `literals` from `clauseStart[c]` up to `clauseStart[c + 1]`. */
  readonly literals: Int32Array;
  readonly clauseStart: Int32Array;
  /** The clauses that literal `l` is in are `occurrences` from `occurrenceStart[l]` up to `occurrenceStart[l + 1]`. */
  readonly occurrences: Int32Array;
  readonly occurrenceStart: Int32Array;

  constructor(cnf: Cnf) {
    this.literals = new Int32Array(cnf.literals.length);
    this.clauseStart = new Int32Array(cnf.clauseCount + 1);
    this.clauseCount = this.copyClauses(cnf);
    this.occurrences = new Int32Array(this.clauseStart[this.clauseCount]);
    this.occurrenceStart = new Int32Array(2 * cnf.variableCount + 3);
    this.indexOccurrences();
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
      for (let at = clauseStart[clause]; at < clauseStart[clause + 1]; at++)
        occurrences[--occurrenceStart[literals[at]]] = clause;
    }
  }
}
