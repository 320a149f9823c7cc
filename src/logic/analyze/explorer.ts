import type { Budget } from '../../grid/budget.js';
import { IntList } from '../../grid/int-list.js';
import type { Random } from '../../grid/random.js';
import { evaluate, isGate, type Model, signalIn } from '../circuit/circuit.js';
import { NO_LINK, OPEN, TRUE } from '../circuit/propagator.js';
import { CORE, IDLE, type Reduction } from '../circuit/reduce.js';
import { type OpenEngine, openEngine } from '../sat/engine.js';
import type { Solved } from '../solve/model.js';
import { Repairer, type RepairOutcome } from '../solve/repair.js';

/** Random choices make one search harder and the searches fewer. That pays where each is dear by its size alone. */
const FEWEST_SCATTERED = 10_000;

/**
 * Walks from one solution to another. It answers one question: is there a solution that agrees with the propagator's
 * trail, but gives this open node the other value? If so, the model becomes that solution, and the node's new value
 * stays on the trail. Ask `flipLocally` first, and `flipBySearch` if that is stuck. Must be closed.
 */
export class Explorer {
  /** The nodes that the last flip changed. */
  readonly changed: IntList;
  private readonly reduction: Reduction;
  private readonly model: Model;
  private readonly repairer: Repairer;
  /** The truth of each signal before anything was assumed. */
  private readonly fixed: Uint8Array;
  private engine?: OpenEngine;
  /** The engine knows only the parts of the circuit that it was asked about. */
  private readonly variableOf: Int32Array;
  private readonly engineNodes = new IntList();

  constructor(
    { reduction, model }: Solved,
    private readonly budget: Budget,
  ) {
    const { circuit, propagator, role } = reduction;
    for (let node = 1; node < circuit.nodeLimit; node++) propagator.enabled[node] = Number(role[node] !== IDLE);
    this.reduction = reduction;
    this.model = model;
    this.repairer = new Repairer(circuit, propagator, model, circuit.nodeLimit);
    this.changed = this.repairer.changed;
    this.fixed = propagator.truth.slice();
    this.variableOf = new Int32Array(circuit.nodeLimit);
  }

  flipLocally(node: number): RepairOutcome {
    const { propagator } = this.reduction;
    const base = propagator.trailLength;
    const outcome = propagator.assume(signalIn(this.model, node) ^ 1) ? this.repairer.follow(base) : 'impossible';
    if (outcome !== 'repaired') propagator.undoTo(base);
    return outcome;
  }

  /** With `random`, the new solution of a large part is as unlike the old as chance makes it. */
  async flipBySearch(node: number, random?: Random): Promise<boolean> {
    const { propagator } = this.reduction;
    this.engine ??= await openEngine(this.budget);
    await this.load(this.engine, node);
    const flipped = signalIn(this.model, node) ^ 1;
    const assumptions = [this.literalOf(flipped)];
    for (const known of this.engineNodes.view()) {
      if (random && this.engineNodes.length >= FEWEST_SCATTERED)
        this.engine.prefer(this.literalOf(2 * known + (random.bits() & 1)));
      if (this.fixed[2 * known] === OPEN && !propagator.isOpen(known))
        assumptions.push(this.literalOf(signalIn(this.model, known)));
    }
    if (!(await this.engine.solve(assumptions))) return false;
    this.adoptSolution(this.engine);
    return propagator.assume(flipped);
  }

  close(): void {
    this.engine?.close();
  }

  /** Tells the engine all that bears on a node: the gates upstream of it, and every piece of the core that they touch. */
  private async load(engine: OpenEngine, start: number): Promise<void> {
    const { circuit, propagator, role } = this.reduction;
    let next = this.engineNodes.length;
    for (this.literalOf(2 * start); next < this.engineNodes.length; next++) {
      if (this.budget.due) await this.budget.pause('loading clauses');
      const node = this.engineNodes.items[next];
      const output = this.literalOf(2 * node);
      if (isGate(circuit, node) && role[node] !== IDLE) {
        const left = this.literalOf(circuit.inputs[2 * node]);
        const right = this.literalOf(circuit.inputs[2 * node + 1]);
        engine.addClause([output ^ 1, left]);
        engine.addClause([output ^ 1, right]);
        engine.addClause([output, left ^ 1, right ^ 1]);
      }
      if (this.fixed[2 * node] !== OPEN) {
        engine.addClause([this.fixed[2 * node] === TRUE ? output : output ^ 1]);
        continue;
      }
      for (let link = propagator.firstReader[node]; link !== NO_LINK; link = propagator.nextReader[link]) {
        if (role[link >> 1] === CORE) this.literalOf(link);
      }
    }
  }

  /** The engine's literal for a signal. A node that is new to the engine joins the queue of `load`. */
  private literalOf(signal: number): number {
    const node = signal >> 1;
    if (this.variableOf[node] === 0) {
      this.engineNodes.push(node);
      this.variableOf[node] = this.engineNodes.length;
    }
    return 2 * this.variableOf[node] + (signal & 1);
  }

  private adoptSolution(engine: OpenEngine): void {
    const { circuit, aside } = this.reduction;
    this.changed.length = 0;
    for (const node of this.engineNodes.view()) this.setValue(node, engine.value(this.variableOf[node]));
    for (let at = aside.length - 1; at >= 0; at--) this.setValue(aside[at], evaluate(circuit, this.model, aside[at]));
  }

  private setValue(node: number, value: number): void {
    if (this.model[node] === value) return;
    this.model[node] = value;
    this.changed.push(node);
  }
}
