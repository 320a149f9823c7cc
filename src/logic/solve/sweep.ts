import type { Budget } from '../../grid/budget.js';
import { evaluate, type Model } from '../circuit/circuit.js';
import { dependencyOrder } from '../circuit/order.js';
import { PieceFinder } from '../circuit/pieces.js';
import { type Contradiction, initialModel, type Reduction } from '../circuit/reduce.js';
import { Repairer } from './repair.js';

export interface Swept {
  /** Values that satisfy all of the core but its hard pieces. */
  readonly model: Model;
  readonly hardPieces: Int32Array[];
}

/**
 * Takes the gates of the core into force one by one, in dependency order, and keeps a model of those in force.
 * Most gates are simply evaluated. One that closes a loop may need a repair, and where that gets stuck, the gate's
 * whole piece is left for the SAT engine.
 */
export async function sweep(reduction: Reduction, budget: Budget): Promise<Swept | Contradiction> {
  const sweeper = new Sweeper(reduction);
  while (!sweeper.finished) {
    if (budget.due) await budget.pause('repairing', sweeper.fraction);
    const conflictNode = sweeper.advance();
    if (conflictNode !== NO_CONFLICT) return { circuit: reduction.circuit, conflictNode };
  }
  return { model: sweeper.model, hardPieces: sweeper.hardPieces };
}

const NO_CONFLICT = 0;
const WORK_PER_ADVANCE = 20_000;

class Sweeper {
  readonly model: Model;
  readonly hardPieces: Int32Array[] = [];
  private readonly order: Int32Array;
  private readonly repairer: Repairer;
  private pieces?: PieceFinder;
  private next = 0;

  constructor(private readonly reduction: Reduction) {
    this.model = initialModel(reduction);
    this.order = dependencyOrder(reduction);
    this.repairer = new Repairer(reduction.circuit, reduction.propagator, this.model, this.order.length);
    reduction.propagator.enabled.fill(0);
  }

  get finished(): boolean {
    return this.next === this.order.length;
  }

  get fraction(): number {
    return this.next / this.order.length;
  }

  /** Goes on for a short while. Returns a gate that no repair can mend, if it meets one. */
  advance(): number {
    const { circuit, propagator } = this.reduction;
    const { order, model } = this;
    const end = this.next + propagator.work + WORK_PER_ADVANCE;
    while (this.next < order.length && this.next + propagator.work < end) {
      const gate = order[this.next++];
      if (this.pieces?.isLeft(gate) === false) continue;
      propagator.enabled[gate] = 1;
      if (model[gate] === evaluate(circuit, model, gate)) continue;
      const outcome = this.repairer.mend(gate);
      if (outcome === 'impossible') return gate;
      if (outcome === 'stuck') {
        this.pieces ??= new PieceFinder(this.reduction);
        this.hardPieces.push(this.pieces.takePiece(gate));
      }
    }
    return NO_CONFLICT;
  }
}
