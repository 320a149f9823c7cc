import { NO_LINK } from './propagator.js';
import { CORE, type Reduction } from './reduce.js';

/** Cuts the core into pieces: sets of gates, each of which shares no open node with the rest. */
export class PieceFinder {
  private readonly taken: Uint8Array;
  private readonly readersTaken: Uint8Array;
  private readonly gates: Int32Array;
  private gateCount = 0;

  constructor(private readonly reduction: Reduction) {
    const { nodeLimit } = reduction.circuit;
    this.taken = new Uint8Array(nodeLimit);
    this.readersTaken = new Uint8Array(nodeLimit);
    this.gates = new Int32Array(nodeLimit);
  }

  /** Whether `node` is a gate of the core whose piece has not been handed out. */
  isLeft(node: number): boolean {
    return this.reduction.role[node] === CORE && !this.taken[node];
  }

  /** Hands out the piece of `gate`, nearest gates first. */
  takePiece(gate: number): Int32Array {
    const { inputs } = this.reduction.circuit;
    const start = this.gateCount;
    this.take(gate);
    for (let next = start; next < this.gateCount; next++) {
      const member = this.gates[next];
      this.takeGatesAt(member);
      this.takeGatesAt(inputs[2 * member] >> 1);
      this.takeGatesAt(inputs[2 * member + 1] >> 1);
    }
    return this.gates.subarray(start, this.gateCount);
  }

  /** Hands out every piece that is left. */
  *takeAll(): Generator<Int32Array> {
    for (let node = 1; node < this.taken.length; node++) if (this.isLeft(node)) yield this.takePiece(node);
  }

  private takeGatesAt(node: number): void {
    const { propagator } = this.reduction;
    if (this.readersTaken[node] || !propagator.isOpen(node)) return;
    this.readersTaken[node] = 1;
    this.take(node);
    for (let link = propagator.firstReader[node]; link !== NO_LINK; link = propagator.nextReader[link])
      this.take(link >> 1);
  }

  private take(node: number): void {
    if (!this.isLeft(node)) return;
    this.taken[node] = 1;
    this.gates[this.gateCount++] = node;
  }
}
