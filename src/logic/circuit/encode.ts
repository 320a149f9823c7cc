import { IntList } from '../../grid/int-list.js';
import { END_OF_CLAUSE, type Formula } from '../sat/formula.js';
import { evaluate, type Model } from './circuit.js';
import { NO_LINK, OPEN } from './propagator.js';
import { CORE, type Reduction } from './reduce.js';

/** Pieces of the core as a formula with the same solutions, one for one. */
export interface Encoding extends Formula {
  /** The node of each variable. */
  readonly nodeOf: Int32Array;
  /** The gates that have no variable, each before those it reads. */
  readonly merged: Int32Array;
}

/**
 * Turns gates into clauses. An and whose only reader is another and is merged into it, so a tree of gates becomes one
 * wide gate, and a chain of ors that must be blue becomes the one clause that it stands for.
 */
export class Encoder {
  private readonly variableOf: Int32Array;
  private readonly encoded: Uint8Array;
  private readonly leaves = new IntList();
  private readonly pending = new IntList();
  private literals = new IntList();
  private nodeOf = new IntList();
  private merged = new IntList();
  private clauseCount = 0;

  constructor(private readonly reduction: Reduction) {
    this.variableOf = new Int32Array(reduction.circuit.nodeLimit);
    this.encoded = new Uint8Array(reduction.circuit.nodeLimit);
  }

  /** `gates` must be whole pieces, none of which has been encoded before. */
  encode(gates: Int32Array): Encoding {
    this.literals = new IntList();
    this.merged = new IntList();
    this.nodeOf = new IntList();
    this.nodeOf.push(0);
    this.clauseCount = 0;
    for (const gate of gates) if (!this.canMerge(2 * gate)) this.encodeTree(gate);
    // What is left are loops in which each gate could merge into the next. Any of them can be the root.
    for (const gate of gates) if (!this.encoded[gate]) this.encodeTree(gate);
    return {
      variableCount: this.nodeOf.length - 1,
      clauseCount: this.clauseCount,
      literals: this.literals.view(),
      nodeOf: this.nodeOf.view(),
      merged: this.merged.view(),
    };
  }

  /** Whether `signal` is an open gate of the core that is read once there, and not negated. */
  private canMerge(signal: number): boolean {
    const { circuit, propagator, role } = this.reduction;
    const node = signal >> 1;
    if (role[node] !== CORE || !propagator.isOpen(node)) return false;
    let readers = 0;
    for (let link = propagator.firstReader[node]; link !== NO_LINK; link = propagator.nextReader[link]) {
      if (role[link >> 1] === CORE && (++readers > 1 || circuit.inputs[link] !== 2 * node)) return false;
    }
    return true;
  }

  private encodeTree(root: number): void {
    const { leaves, literals } = this;
    this.collectLeaves(root);
    // A gate of the core that isn't open is false: one of its leaves must be.
    if (this.reduction.propagator.isOpen(root)) {
      const output = this.literalOf(2 * root);
      for (let at = 0; at < leaves.length; at++) {
        literals.push(output ^ 1);
        literals.push(leaves.items[at]);
        this.endClause();
      }
      literals.push(output);
    }
    for (let at = 0; at < leaves.length; at++) literals.push(leaves.items[at] ^ 1);
    this.endClause();
  }

  private collectLeaves(root: number): void {
    const { leaves, pending, encoded } = this;
    const { circuit, propagator } = this.reduction;
    leaves.length = 0;
    encoded[root] = 1;
    for (pending.push(root); pending.length > 0; ) {
      const gate = pending.pop();
      for (let link = 2 * gate; link < 2 * gate + 2; link++) {
        const signal = circuit.inputs[link];
        const node = signal >> 1;
        if (propagator.truth[signal] !== OPEN) continue;
        if (encoded[node] || this.variableOf[node] !== 0 || !this.canMerge(signal)) {
          leaves.push(this.literalOf(signal));
          continue;
        }
        encoded[node] = 1;
        this.merged.push(node);
        pending.push(node);
      }
    }
  }

  private literalOf(signal: number): number {
    const node = signal >> 1;
    if (this.variableOf[node] === 0) {
      this.variableOf[node] = this.nodeOf.length;
      this.nodeOf.push(node);
    }
    return 2 * this.variableOf[node] + (signal & 1);
  }

  private endClause(): void {
    this.literals.push(END_OF_CLAUSE);
    this.clauseCount++;
  }
}

/** The whole core as one formula. */
export function encodeCore(reduction: Reduction): Encoding {
  const gates = new IntList();
  for (let node = 1; node < reduction.role.length; node++) if (reduction.role[node] === CORE) gates.push(node);
  return new Encoder(reduction).encode(gates.view());
}

/** Writes a solution of the formula, a value for each variable, into the circuit's model. */
export function decode({ circuit }: Reduction, { nodeOf, merged }: Encoding, values: Uint8Array, model: Model): void {
  for (let variable = 1; variable < nodeOf.length; variable++) model[nodeOf[variable]] = values[variable];
  for (let at = merged.length - 1; at >= 0; at--) model[merged[at]] = evaluate(circuit, model, merged[at]);
}
