import { IntList } from '../../grid/int-list.js';
import { finish } from '../../grid/steps.js';
import { evaluate, type Gates, type Model } from '../circuit/circuit.js';
import { linkReaders, NO_LINK, type Readers } from '../circuit/readers.js';

const NO_GATE = 0;
/** A move flips one of a gate's three nodes, and then spares either the oldest or the newest gate that it broke. */
const MOVES = 6;
// A move that spreads further than this is given up, which keeps a whole rotation linear.
const MOST_FLIPS = 16;
const MOST_BROKEN = 4;
const MOST_READERS = 256;

/**
 * Model rotation. A model that breaks just one gate shows that a conflict needs that gate. Flipping a few nodes
 * often moves the fault to a neighbour, which is then needed too, and so on down a whole chain without a search.
 */
export class Rotator {
  /** 1 for each gate that is still part of the conflict. */
  readonly inForce: Uint8Array;
  /** 1 for each gate that has been the only broken one. */
  readonly needed: Uint8Array;
  private readonly readers: Readers;
  private readonly flips = new IntList();
  private model: Model = new Uint8Array(0);

  constructor(private readonly gates: Gates) {
    this.inForce = new Uint8Array(gates.nodeLimit);
    this.needed = new Uint8Array(gates.nodeLimit);
    this.readers = finish(linkReaders(gates));
  }

  /** Moves the fault wherever it will go, depth first. Of the gates in force, `model` must break only `start`. */
  rotate(model: Model, start: number): void {
    this.model = model.slice();
    this.needed[start] = 1;
    const path = [{ gate: start, move: 0, flipCount: 0 }];
    while (path.length > 0) {
      const last = path[path.length - 1];
      if (last.move === MOVES) {
        this.undoTo(last.flipCount);
        path.pop();
        continue;
      }
      const flipCount = this.flips.length;
      const move = last.move++;
      const gate = this.moveFault(last.gate, this.nodesOf(last.gate)[move >> 1], (move & 1) === 1);
      if (gate === NO_GATE) {
        this.undoTo(flipCount);
        continue;
      }
      this.needed[gate] = 1;
      path.push({ gate, move: 0, flipCount });
    }
  }

  /** Flips `first`, then mends what breaks until one new gate is left. Returns that gate. */
  private moveFault(from: number, first: number, spareNewest: boolean): number {
    const flipped: number[] = [];
    let broken = [from];
    for (let node: number | undefined = first; node !== undefined && flipped.length < MOST_FLIPS; ) {
      flipped.push(node);
      if (!this.flip(node, broken)) break;
      broken = broken.filter((gate) => this.isBroken(gate));
      const unknown = broken.filter((gate) => !this.needed[gate]);
      if (unknown.length === 0) break;
      const spared = unknown[spareNewest ? unknown.length - 1 : 0];
      const next = broken.find((gate) => gate !== spared);
      if (next === undefined) return spared;
      node = this.nodesOf(next).find((candidate) => !flipped.includes(candidate) && this.mends(candidate, next));
    }
    return NO_GATE;
  }

  /** Flips a node and adds the gates that this breaks to `broken`. Returns false if that is too much to follow. */
  private flip(node: number, broken: number[]): boolean {
    const { firstReader, nextReader } = this.readers;
    this.model[node] ^= 1;
    this.flips.push(node);
    for (let gate = node, link = firstReader[node], readers = 0; readers <= MOST_READERS; readers++) {
      if (this.isBroken(gate) && !broken.includes(gate) && broken.push(gate) > MOST_BROKEN) return false;
      if (link === NO_LINK) return true;
      gate = link >> 1;
      link = nextReader[link];
    }
    return false;
  }

  private mends(node: number, gate: number): boolean {
    this.model[node] ^= 1;
    const mended = !this.isBroken(gate);
    this.model[node] ^= 1;
    return mended;
  }

  private isBroken(gate: number): boolean {
    return this.inForce[gate] === 1 && this.model[gate] !== evaluate(this.gates, this.model, gate);
  }

  private nodesOf(gate: number): number[] {
    return [gate, this.gates.inputs[2 * gate] >> 1, this.gates.inputs[2 * gate + 1] >> 1];
  }

  private undoTo(flipCount: number): void {
    while (this.flips.length > flipCount) this.model[this.flips.pop()] ^= 1;
  }
}
