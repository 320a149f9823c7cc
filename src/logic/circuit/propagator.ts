import { type Gates, NO_SIGNAL } from './circuit.js';

export const OPEN = 0;
export const TRUE = 1;
export const FALSE = 2;

export const NO_LINK = 0;

/** A partial assignment to a circuit's nodes, which draws the consequences of each gate, forwards and backwards. */
export class Propagator {
  /** `OPEN`, `TRUE` or `FALSE` for each signal. */
  readonly truth: Uint8Array;
  /** The signals made true so far, oldest first. */
  readonly trail: Int32Array;
  trailLength = 0;
  /** 1 for each gate whose rule is in force. At first that is every gate. */
  readonly enabled: Uint8Array;
  /**
   * The readers of each node, as linked lists. A link is an index into `circuit.inputs`, so `link >> 1` is the gate:
   * `for (let link = firstReader[node]; link !== NO_LINK; link = nextReader[link])`.
   */
  readonly firstReader: Int32Array;
  readonly nextReader: Int32Array;
  /** The node at which the last contradiction showed. */
  conflictNode = 0;
  /** How many rules have been applied: a measure of effort that doesn't depend on the clock. */
  work = 0;
  private readonly inputs: Int32Array;
  private followedUp = 0;

  constructor({ nodeLimit, inputs }: Gates) {
    this.inputs = inputs;
    this.truth = new Uint8Array(2 * nodeLimit);
    this.trail = new Int32Array(nodeLimit);
    this.enabled = new Uint8Array(nodeLimit);
    this.firstReader = new Int32Array(nodeLimit);
    this.nextReader = new Int32Array(2 * nodeLimit);
    this.linkReaders();
  }

  private linkReaders(): void {
    const { inputs, enabled, firstReader, nextReader } = this;
    for (let link = 2; link < inputs.length; link++) {
      if (inputs[link] === NO_SIGNAL) continue;
      enabled[link >> 1] = 1;
      nextReader[link] = firstReader[inputs[link] >> 1];
      firstReader[inputs[link] >> 1] = link;
    }
  }

  isOpen(node: number): boolean {
    return this.truth[2 * node] === OPEN;
  }

  /** Makes `signal` true and draws the consequences. After a contradiction (false), the caller must `undoTo`. */
  assume(signal: number): boolean {
    return this.assign(signal) && this.propagate();
  }

  undoTo(trailLength: number): void {
    const { truth, trail } = this;
    for (let at = trailLength; at < this.trailLength; at++) {
      truth[trail[at]] = OPEN;
      truth[trail[at] ^ 1] = OPEN;
    }
    this.trailLength = trailLength;
    this.followedUp = trailLength;
  }

  private assign(signal: number): boolean {
    const { truth } = this;
    if (truth[signal] === OPEN) {
      truth[signal] = TRUE;
      truth[signal ^ 1] = FALSE;
      this.trail[this.trailLength++] = signal;
    } else if (truth[signal] === FALSE) {
      this.conflictNode = signal >> 1;
      return false;
    }
    return true;
  }

  private propagate(): boolean {
    const { enabled, firstReader, nextReader, trail } = this;
    while (this.followedUp < this.trailLength) {
      const node = trail[this.followedUp++] >> 1;
      if (enabled[node] && !this.applyRule(node)) return false;
      for (let link = firstReader[node]; link !== NO_LINK; link = nextReader[link]) {
        if (enabled[link >> 1] && !this.applyRule(link >> 1)) return false;
      }
    }
    return true;
  }

  private applyRule(gate: number): boolean {
    const { truth } = this;
    this.work++;
    const output = 2 * gate;
    const left = this.inputs[output];
    const right = this.inputs[output + 1];
    if (truth[output] === TRUE) return this.assign(left) && this.assign(right);
    if (truth[left] === FALSE || truth[right] === FALSE) return this.assign(output ^ 1);
    if (truth[left] === TRUE && truth[right] === TRUE) return this.assign(output);
    if (truth[output] === OPEN) return true;
    if (truth[left] === TRUE || left === right) return this.assign(right ^ 1);
    return truth[right] === OPEN || this.assign(left ^ 1);
  }
}
