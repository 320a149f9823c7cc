import { IntList } from '../../grid/int-list.js';
import { ITEMS_PER_STEP, type Steps } from '../../grid/steps.js';
import { evaluate, type Gates, type Model, valueIn } from '../circuit/circuit.js';
import { NO_LINK, type Readers } from '../circuit/readers.js';

const NO_GATE = 0;
/** A change that breaks more gates at once is spreading, and hardly ever comes back to one. */
const MOST_BROKEN = 6;
/** Bounds the recursion. A fault that has to go further has gates on the way to stop at. */
const MOST_FLIPS = 64;

/**
 * Model rotation. A model that breaks just one gate shows that a conflict needs that gate. Flipping a few nodes
 * often moves the fault to a neighbour, which is then needed too, and so on down a whole chain without a solver.
 */
export class Rotator {
  /** 1 for each gate that is still part of the conflict. */
  readonly inForce: Uint8Array;
  /** 1 for each gate that has been the only broken one. */
  readonly needed: Uint8Array;
  /** The same, since the last `forget`. The fault isn't moved to these. */
  private readonly visited: Uint8Array;
  /** 1 for each node that the present move has flipped. */
  private readonly isFlipped: Uint8Array;
  private readonly flips = new IntList();
  private model: Model = new Uint8Array(0);
  /** How many gates have been looked at, and the reading at which the present move gives up. */
  private work = 0;
  private workLimit = 0;
  private wasCutShort = false;

  constructor(
    private readonly gates: Gates,
    private readonly readers: Readers,
  ) {
    this.inForce = new Uint8Array(gates.nodeLimit);
    this.needed = new Uint8Array(gates.nodeLimit);
    this.visited = new Uint8Array(gates.nodeLimit);
    this.isFlipped = new Uint8Array(gates.nodeLimit);
  }

  /** Lets the next rotation pass through the gates that earlier ones have been at. */
  forget(): void {
    this.visited.fill(0);
  }

  /**
   * Moves the fault wherever it will go, depth first, looking at up to `effort` gates for each move. Of the gates in
   * force, `model` must break only `start`. It is used up.
   */
  *rotate(model: Model, start: number, effort: number): Steps<void> {
    const { flips } = this;
    this.model = model;
    this.needed[start] = this.visited[start] = 1;
    // Each gate on the way to the fault, after the number of flips before it.
    const path = [0, start];
    for (let nextPause = this.work + ITEMS_PER_STEP; path.length > 0; ) {
      const flipCount = flips.length;
      const gate = this.moveFault(path[path.length - 1], effort);
      if (gate === NO_GATE) {
        for (const before = path.splice(-2)[0]; flips.length > before; ) model[flips.pop()] ^= 1;
      } else {
        this.needed[gate] = this.visited[gate] = 1;
        path.push(flipCount, gate);
      }
      if (this.work < nextPause) continue;
      nextPause = this.work + ITEMS_PER_STEP;
      yield { stage: 'shrinking the conflict' };
    }
  }

  /** Finds the fewest flips that leave one new gate broken, by iterative deepening, and returns that gate. */
  private moveFault(from: number, effort: number): number {
    this.workLimit = this.work + effort;
    this.wasCutShort = true;
    for (let depth = 1; this.wasCutShort && depth <= MOST_FLIPS; depth += 1 + (depth >> 1)) {
      this.wasCutShort = false;
      const gate = this.search([from], depth);
      if (gate !== NO_GATE || this.work >= this.workLimit) return gate;
    }
    return NO_GATE;
  }

  private search(broken: readonly number[], flipsLeft: number): number {
    const old = broken.find((gate) => this.visited[gate]);
    if (old === undefined && broken.length === 1) return broken[0];
    this.wasCutShort ||= flipsLeft === 0;
    if (flipsLeft === 0) return NO_GATE;
    // A visited gate has to be mended, and so has one of any two others.
    for (const gate of old === undefined ? broken.slice(0, 2) : [old]) {
      for (const node of this.culpritsOf(gate)) {
        if (this.isFlipped[node] || this.work >= this.workLimit) continue;
        this.flip(node);
        this.flips.push(node);
        const next = this.brokenAfter(node, broken);
        const found = next ? this.search(next, flipsLeft - 1) : NO_GATE;
        this.isFlipped[node] = 0;
        if (found !== NO_GATE) return found;
        this.model[this.flips.pop()] ^= 1;
      }
    }
    return NO_GATE;
  }

  private flip(node: number): void {
    this.model[node] ^= 1;
    this.isFlipped[node] = 1;
  }

  /** The nodes of a broken gate of which one has to flip. */
  private culpritsOf(gate: number): number[] {
    const [left, right] = [this.gates.inputs[2 * gate], this.gates.inputs[2 * gate + 1]];
    if (this.model[gate] === 0 && left !== right) return [gate, left >> 1, right >> 1];
    return [gate, (valueIn(this.model, left) ? right : left) >> 1];
  }

  /** The gates that are broken now that a node has flipped, or nothing if that is too much to follow. */
  private brokenAfter(node: number, before: readonly number[]): number[] | undefined {
    const { firstReader, nextReader } = this.readers;
    const broken = before.filter((gate) => this.isBroken(gate));
    for (let gate = node, link = firstReader[node]; ++this.work < this.workLimit; ) {
      if (this.isBroken(gate) && !broken.includes(gate) && broken.push(gate) > MOST_BROKEN) return undefined;
      if (link === NO_LINK) return broken;
      gate = link >> 1;
      link = nextReader[link];
    }
    return undefined;
  }

  private isBroken(gate: number): boolean {
    return this.inForce[gate] === 1 && this.model[gate] !== evaluate(this.gates, this.model, gate);
  }
}
