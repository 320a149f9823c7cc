import { IntList } from '../../grid/int-list.js';
import { ITEMS_PER_STEP, type Steps } from '../../grid/steps.js';

/** Gives nodes the variables of a solver as they are first asked for, and queues them to have their rules loaded. */
export class Variables {
  /** The node of each variable, from variable 1 on. */
  readonly nodes = new IntList();
  private readonly variableOf: Int32Array;
  private loaded = 0;

  constructor(nodeLimit: number) {
    this.variableOf = new Int32Array(nodeLimit);
  }

  has(node: number): boolean {
    return this.variableOf[node] !== 0;
  }

  literalOf(signal: number): number {
    const node = signal >> 1;
    if (this.variableOf[node] === 0) {
      this.nodes.push(node);
      this.variableOf[node] = this.nodes.length;
    }
    return 2 * this.variableOf[node] + (signal & 1);
  }

  /** Calls `load` once for each node that is new, and for those that it brings in. */
  *loadNew(load: (node: number) => void): Steps<void> {
    while (this.loaded < this.nodes.length) {
      load(this.nodes.items[this.loaded++]);
      if (this.loaded % ITEMS_PER_STEP === 0) yield { stage: 'loading clauses' };
    }
  }
}
