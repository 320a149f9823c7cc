import type { Netlist } from './netlist.js';

/** Which of the equally cheap rows goes first: the one that became so first, or last. */
type TieBreak = 'oldest' | 'newest';

interface Search {
  readonly readers: Readers;
  readonly tieBreak: TieBreak;
  /** The search gives up as soon as more wires than this are alive. */
  readonly mostWires: number;
}

/**
 * Reorders `rows`, in which each gate precedes its readers. Of the rows that read a live wire and have all their
 * operands, it always takes one that adds the fewest wires, less those that it ends.
 */
export function greedyOrder(netlist: Netlist, rows: readonly number[], search: Search): number[] | undefined {
  const frontier = new Frontier(netlist, rows, search);
  for (const seed of rows) {
    if (frontier.isPlaced(seed)) continue;
    for (let row: number | undefined = seed; row !== undefined; row = frontier.cheapest()) {
      frontier.place(row);
      if (frontier.wires > search.mostWires) return undefined;
    }
  }
  return frontier.order;
}

/** The state of the greedy search. A wire changes its readers' costs only as it starts and just before it ends. */
class Frontier {
  readonly order: number[] = [];
  /** How many wires go on below the last row placed. */
  wires = 0;
  private readonly readers: Readers;
  private readonly queue: BucketQueue;
  /** Whether a row is placed, or an input's wire has started. */
  private readonly started: Uint8Array;
  private readonly readsLeft: Int32Array;
  private readonly gatesMissing: Int32Array;
  /** How many more wires are alive after a row than before it. */
  private readonly costs: Int32Array;

  constructor(
    private readonly netlist: Netlist,
    rows: readonly number[],
    { readers, tieBreak }: Search,
  ) {
    this.readers = readers;
    this.queue = new BucketQueue(tieBreak);
    this.started = new Uint8Array(netlist.size);
    this.readsLeft = this.readers.counts.slice();
    this.gatesMissing = new Int32Array(netlist.size);
    this.costs = new Int32Array(netlist.size);
    for (const row of rows) {
      if (this.readsLeft[row] > 0) this.costs[row]++;
      netlist.forEachRead(row, (operand) => {
        if (netlist.kinds[operand] === 'input') this.costs[row]++;
        else this.gatesMissing[row]++;
        if (this.readsLeft[operand] === 1) this.costs[row]--;
      });
    }
  }

  isPlaced(row: number): boolean {
    return this.started[row] === 1;
  }

  cheapest(): number | undefined {
    // Costs only fall, so a row's stale entries come out after it is placed.
    let row = this.queue.pop();
    while (row !== undefined && this.isPlaced(row)) row = this.queue.pop();
    return row;
  }

  place(row: number): void {
    this.order.push(row);
    this.started[row] = 1;
    this.wires += this.costs[row];
    this.netlist.forEachRead(row, (operand) => {
      if (!this.started[operand]) this.countDown(this.costs, operand);
      this.started[operand] = 1;
      if (--this.readsLeft[operand] === 1) this.countDown(this.costs, operand);
    });
    this.countDown(this.gatesMissing, row);
  }

  /** Lowers a count for each row that has yet to read `node`, and queues those that could be placed. */
  private countDown(counts: Int32Array, node: number): void {
    this.readers.forEach(node, (reader) => {
      if (this.isPlaced(reader)) return;
      counts[reader]--;
      if (this.gatesMissing[reader] === 0) this.queue.push(reader, this.costs[reader]);
    });
  }
}

/** For each node, the rows that read it. */
export class Readers {
  readonly counts: Int32Array;
  private readonly starts: Int32Array;
  private readonly rows: Int32Array;

  constructor(netlist: Netlist, rows: readonly number[]) {
    this.counts = new Int32Array(netlist.size);
    for (const row of rows) netlist.forEachRead(row, (read) => this.counts[read]++);
    this.starts = new Int32Array(netlist.size + 1);
    for (let node = 0; node < netlist.size; node++) this.starts[node + 1] = this.starts[node] + this.counts[node];
    this.rows = new Int32Array(this.starts[netlist.size]);
    const ends = this.starts.slice();
    for (const row of rows) {
      netlist.forEachRead(row, (read) => {
        this.rows[ends[read]++] = row;
      });
    }
  }

  forEach(node: number, visit: (row: number) => void): void {
    for (let at = this.starts[node]; at < this.starts[node + 1]; at++) visit(this.rows[at]);
  }
}

/** Costs beyond this, either way, count as equal. */
const COST_RANGE = 8;

/** A priority queue for small whole costs. */
class BucketQueue {
  private readonly buckets = Array.from({ length: 2 * COST_RANGE + 1 }, () => ({ items: [] as number[], head: 0 }));

  constructor(private readonly tieBreak: TieBreak) {}

  push(item: number, cost: number): void {
    this.buckets[COST_RANGE + Math.max(-COST_RANGE, Math.min(COST_RANGE, cost))].items.push(item);
  }

  pop(): number | undefined {
    const bucket = this.buckets.find(({ items, head }) => head < items.length);
    return this.tieBreak === 'newest' ? bucket?.items.pop() : bucket?.items[bucket.head++];
  }
}
