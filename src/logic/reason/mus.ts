import type { Gates } from '../circuit/circuit.js';
import { pushAnd } from '../circuit/tseitin.js';
import { type Backend, withEngine } from '../sat/backend.js';
import type { Engine } from '../sat/engine.js';
import { Rotator } from './rotate.js';

const GATES_BETWEEN_PAUSES = 1024;

/**
 * A minimal set of `suspects` that can't hold together with the `fixed` gates, or nothing if all of them can. Later
 * suspects are the first to go. Each gate's clauses hang on a selector variable, so one solver answers every question.
 */
export function minimalUnsatisfiableSet(
  gates: Gates,
  suspects: readonly number[],
  fixed: readonly number[],
  backend: Backend,
): Promise<number[] | undefined> {
  const { budget } = backend;
  return withEngine(backend, async (engine) => {
    const shrinker = new Shrinker(engine, gates);
    for (const [at, gate] of [...fixed, ...suspects].entries()) {
      shrinker.add(gate, at < fixed.length);
      if (at % GATES_BETWEEN_PAUSES === 0 && budget.due) await budget.pause('loading clauses');
    }
    if (await shrinker.canHold()) return undefined;
    shrinker.dropUnused();
    const initially = shrinker.undecided.length;
    while (shrinker.undecided.length > 0) {
      if (budget.due) await budget.pause('shrinking the conflict', 1 - shrinker.undecided.length / initially);
      await shrinker.decideLast();
    }
    return suspects.filter((gate) => shrinker.rotator.inForce[gate]);
  });
}

class Shrinker {
  undecided: number[] = [];
  readonly rotator: Rotator;

  constructor(
    private readonly engine: Engine,
    private readonly gates: Gates,
  ) {
    this.rotator = new Rotator(gates);
  }

  add(gate: number, isFixed: boolean): void {
    const [left, right] = this.gates.inputs.subarray(2 * gate, 2 * gate + 2);
    pushAnd(this.engine, 2 * gate, left === right ? [left] : [left, right], this.selector(gate) ^ 1);
    this.rotator.inForce[gate] = 1;
    if (isFixed) this.keep(gate);
    else this.undecided.push(gate);
  }

  canHold(): Promise<boolean> {
    return this.engine.solve(this.undecided.map((gate) => this.selector(gate)));
  }

  /** Tries to do without one suspect. Either answer usually settles many others too. */
  async decideLast(): Promise<void> {
    const { engine, rotator } = this;
    const [gate] = this.undecided.splice(-1);
    if (await this.canHold()) {
      const model = new Uint8Array(this.gates.nodeLimit);
      for (let node = 1; node < model.length; node++) model[node] = engine.value(node);
      rotator.rotate(model, gate);
      this.keep(gate);
      for (const other of this.undecided) if (rotator.needed[other]) this.keep(other);
      this.undecided = this.undecided.filter((other) => !rotator.needed[other]);
    } else {
      this.dropUnused();
      this.drop(gate);
    }
  }

  /** Drops the suspects that the last proof did without. */
  dropUnused(): void {
    const unused = this.undecided.filter((gate) => !this.engine.usedInProof(this.selector(gate)));
    for (const gate of unused) this.drop(gate);
    this.undecided = this.undecided.filter((gate) => this.rotator.inForce[gate]);
  }

  private keep(gate: number): void {
    this.engine.addClause([this.selector(gate)]);
  }

  private drop(gate: number): void {
    this.rotator.inForce[gate] = 0;
    this.engine.addClause([this.selector(gate) ^ 1]);
  }

  private selector(gate: number): number {
    return 2 * (this.gates.nodeLimit + gate);
  }
}
