import { IntList } from '../../grid/int-list.js';
import { ITEMS_PER_STEP, type Steps } from '../../grid/steps.js';
import { IS_TRUE, OPEN } from './propagator.js';
import { IDLE, type Reduction } from './reduce.js';

/**
 * Part of a reduced circuit with its loops cut, so that it can be simulated: an and-inverter graph. Its nodes have
 * numbers of their own, each after those it reads. Node 0 is the constant false. The solutions of that part are the
 * values of the inputs under which every tie holds.
 */
export interface Acyclic {
  readonly size: number;
  /** A gate reads the signals at `2 * node` and `2 * node + 1`. The constant and the inputs have `INPUT` in both. */
  readonly fanins: Int32Array;
  /** The circuit's node for each. A gate at which a loop is cut is here twice: as an input and as a gate. */
  readonly origin: Int32Array;
  /** Pairs of a gate and a signal that it must equal: false, or the input that stands for it. */
  readonly ties: Int32Array;
}

export const INPUT = -1;

/** With these in five inputs, the 32 bits of a word hold every case of the five. */
export const LANE_PATTERNS = Int32Array.of(0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000);

/** Evaluates the gates among some nodes for 32 cases at once, one in each bit of `words`. */
export function simulate(fanins: Int32Array, words: Int32Array, from: number, to: number): void {
  for (let node = from; node < to; node++) {
    const left = fanins[2 * node];
    const right = fanins[2 * node + 1];
    if (left !== INPUT) words[node] = (words[left >> 1] ^ -(left & 1)) & (words[right >> 1] ^ -(right & 1));
  }
}

// What is known of a node that has no number yet.
const UNSEEN = 0;
const ON_PATH = -1;

/** Makes the `Acyclic` of some gates and all upstream of them. One cutter serves parts that share no open node. */
export class LoopCutter {
  private readonly numberOf: Int32Array;
  private fanins = new IntList();
  private origin = new IntList();
  private ties = new IntList();

  constructor(private readonly reduction: Reduction) {
    this.numberOf = new Int32Array(reduction.circuit.nodeLimit);
  }

  *cut(roots: Int32Array): Steps<Acyclic> {
    [this.fanins, this.origin, this.ties] = [new IntList(), new IntList(), new IntList()];
    this.add(0, INPUT, INPUT);
    const path = new IntList();
    for (let at = 0; at < roots.length || path.length > 0; ) {
      if (at > 0) yield { stage: 'cutting loops' };
      at = this.advance(roots, at, path);
    }
    return { size: this.origin.length, fanins: this.fanins.view(), origin: this.origin.view(), ties: this.ties.view() };
  }

  /** A step of the depth-first search. Returns how many roots have been taken. */
  private advance(roots: Int32Array, taken: number, path: IntList): number {
    const { numberOf } = this;
    const { inputs } = this.reduction.circuit;
    let at = taken;
    for (let moves = 0; moves < ITEMS_PER_STEP && (path.length > 0 || at < roots.length); moves++) {
      let next = roots[at];
      if (path.length === 0) at++;
      else {
        const gate = path.items[path.length - 1];
        const [left, right] = [inputs[2 * gate] >> 1, inputs[2 * gate + 1] >> 1];
        next = this.isWaiting(left) ? left : right;
        if (!this.isWaiting(next)) {
          this.finish(path.pop());
          continue;
        }
      }
      if (numberOf[next] !== UNSEEN) continue;
      numberOf[next] = ON_PATH;
      path.push(next);
    }
    return at;
  }

  private isWaiting(node: number): boolean {
    const { role, fixed } = this.reduction;
    return this.numberOf[node] === UNSEEN && role[node] !== IDLE && fixed[2 * node] === OPEN;
  }

  private finish(gate: number): void {
    const { circuit, fixed } = this.reduction;
    const number = this.add(gate, this.read(circuit.inputs[2 * gate]), this.read(circuit.inputs[2 * gate + 1]));
    const stand = this.numberOf[gate];
    if (stand === ON_PATH) this.numberOf[gate] = number;
    if (stand === ON_PATH && fixed[2 * gate] === OPEN) return;
    this.ties.push(number);
    this.ties.push(stand === ON_PATH ? 0 : 2 * stand);
  }

  /** What is read before it has a number is an input: a free node, or a gate that closes a loop. */
  private read(signal: number): number {
    const truth = this.reduction.fixed[signal];
    if (truth !== OPEN) return Number(truth === IS_TRUE);
    if (this.numberOf[signal >> 1] <= UNSEEN) this.numberOf[signal >> 1] = this.add(signal >> 1, INPUT, INPUT);
    return 2 * this.numberOf[signal >> 1] + (signal & 1);
  }

  private add(node: number, left: number, right: number): number {
    this.fanins.push(left);
    this.fanins.push(right);
    this.origin.push(node);
    return this.origin.length - 1;
  }
}
