import { IntList } from '../../grid/int-list.js';
import { type Clauses, UNASSIGNED } from '../sat/clauses.js';

/** Unassigned variables that open clauses tie to each other and to no others. */
export interface Component {
  /** In ascending order. */
  readonly variables: Int32Array;
  /** The same for two components exactly when they are the same formula. */
  readonly key: string;
  /** The variable to branch on. */
  readonly pivot: number;
}

export interface Split {
  readonly components: Component[];
  /** The number of solutions of the parts too simple to be components: loose variables and lone clauses. */
  readonly factor: bigint;
}

const KEY_CHUNK = 8192;

/** Splits what is left of a formula into independent parts. */
export class Splitter {
  private readonly variableSeen: Float64Array;
  private readonly clauseSeen: Float64Array;
  private stamp = 0;
  private readonly members = new IntList();
  /** The open clauses of the component that have lost a literal. The intact ones follow from its variables. */
  private readonly shortened = new IntList();
  private openClauses = 0;
  private pivot = 0;

  constructor(
    private readonly clauses: Clauses,
    private readonly ranks: Int32Array,
  ) {
    this.variableSeen = new Float64Array(clauses.variableCount + 1);
    this.clauseSeen = new Float64Array(clauses.clauseCount);
  }

  split(variables: Int32Array): Split {
    const components: Component[] = [];
    let factor = 1n;
    let loose = 0;
    this.stamp++;
    for (let at = 0; at < variables.length; at++) {
      if (this.clauses.values[variables[at]] !== UNASSIGNED || this.variableSeen[variables[at]] === this.stamp)
        continue;
      this.gather(variables[at]);
      if (this.openClauses === 0) loose++;
      else if (this.openClauses === 1) factor *= (1n << BigInt(this.members.length)) - 1n;
      else components.push(this.gathered());
    }
    return { components, factor: factor << BigInt(loose) };
  }

  /** Collects the component of a variable. Its pivot has the highest rank, and then the most weight in open clauses. */
  private gather(start: number): void {
    const { members, ranks } = this;
    members.length = 0;
    this.shortened.length = 0;
    this.openClauses = 0;
    this.variableSeen[start] = this.stamp;
    members.push(start);
    this.pivot = start;
    for (let next = 0, pivotWeight = 0; next < members.length; next++) {
      const variable = members.items[next];
      const weight = (this.visitClausesOf(2 * variable) + 1) * (this.visitClausesOf(2 * variable + 1) + 1);
      if (ranks[variable] > ranks[this.pivot] || (ranks[variable] === ranks[this.pivot] && weight > pivotWeight)) {
        this.pivot = variable;
        pivotWeight = weight;
      }
    }
  }

  /** Takes in the open clauses that have `literal`. Returns their weight, in which those about to force a value count most. */
  private visitClausesOf(literal: number): number {
    const { occurrences, occurrenceStart, trueCount, leftCount, literals, clauseStart, values } = this.clauses;
    const { variableSeen, clauseSeen, stamp } = this;
    let weight = 0;
    for (let occurrence = occurrenceStart[literal]; occurrence < occurrenceStart[literal + 1]; occurrence++) {
      const clause = occurrences[occurrence];
      if (trueCount[clause] > 0) continue;
      weight += leftCount[clause] === 2 ? 3 : 1;
      if (clauseSeen[clause] === stamp) continue;
      clauseSeen[clause] = stamp;
      this.openClauses++;
      if (leftCount[clause] < this.clauses.lengthOf(clause)) this.shortened.push(clause);
      for (let at = clauseStart[clause]; at < clauseStart[clause + 1]; at++) {
        const variable = literals[at] >> 1;
        if (values[variable] !== UNASSIGNED || variableSeen[variable] === stamp) continue;
        variableSeen[variable] = stamp;
        this.members.push(variable);
      }
    }
    return weight;
  }

  private gathered(): Component {
    const variables = this.members.view().slice().sort();
    return { variables, key: `${keyOf(variables)}\0${keyOf(this.shortened.view().sort())}`, pivot: this.pivot };
  }
}

/** Ascending numbers as a short string with no zero in it: the gaps between them, seven bits a character. */
function keyOf(ascending: Int32Array): string {
  let key = '';
  const codes: number[] = [];
  for (let at = 0, previous = -1; at < ascending.length; previous = ascending[at++]) {
    let gap = ascending[at] - previous;
    for (; gap > 127; gap >>= 7) codes.push(128 | (gap & 127));
    codes.push(gap);
    if (codes.length >= KEY_CHUNK) key += String.fromCharCode(...codes.splice(0));
  }
  return key + String.fromCharCode(...codes);
}
