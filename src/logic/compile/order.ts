import { MAX_TILES } from '../../grid/limits.js';
import { depthFirst } from './depth-first.js';
import { greedyOrder, Readers } from './greedy-order.js';
import { type Netlist, nodeOf } from './netlist.js';

/**
 * The gates and clauses in the order of their rows, and the life of each node's wire. Row 0 of the grid is left to
 * inputs, so `nodes[i]` takes row `i + 1`.
 */
export interface Order {
  readonly nodes: readonly number[];
  /** The row of a gate, or the row above an input's first use; -1 for a node with no wire. */
  readonly firstRows: Int32Array;
  readonly lastRows: Int32Array;
  /** The most wires that share a row. */
  readonly tracks: number;
}

/** A circuit this narrow keeps the order of its source, which is the easiest to follow. */
const FEW_TRACKS = 6;
/** A wire and the narrowest gap beside it. */
const TILES_PER_TRACK = 2;

/**
 * Orders the rows so that few wires are alive at once. The best order is NP-hard to find, so this takes the narrowest
 * of three that each cost linear time.
 */
export function orderRows(netlist: Netlist): Order {
  const written = writtenOrder(netlist);
  let best = measure(netlist, written);
  const mostThatFit = MAX_TILES / (written.length + 1) / TILES_PER_TRACK;
  if (best.tracks <= Math.min(FEW_TRACKS, mostThatFit)) return best;

  const readers = new Readers(netlist, written);
  for (const tieBreak of ['oldest', 'newest'] as const) {
    const mostWires = Math.min(best.tracks - 1, mostThatFit + 1);
    const nodes = greedyOrder(netlist, written, { readers, tieBreak, mostWires });
    const order = nodes && measure(netlist, nodes);
    if (order && order.tracks < best.tracks) best = order;
  }
  return best;
}

/** The clauses and labelled gates as they were written, each after the gates that it needs. Other gates are dead. */
function writtenOrder(netlist: Netlist): number[] {
  const depths = new Int32Array(netlist.size);
  for (let node = 0; node < netlist.size; node++) {
    netlist.forEachRead(node, (read) => {
      depths[node] = Math.max(depths[node], depths[read] + 1);
    });
  }
  const nodes: number[] = [];
  const place = depthFirst(netlist.size, {
    // Deepest first, so that the results of the short branches don't wait in columns for the long one.
    childrenOf: (node: number): number[] =>
      netlist
        .operandsOf(node)
        .map(nodeOf)
        .filter((operand) => netlist.kinds[operand] !== 'input')
        .sort((a, b) => depths[b] - depths[a]),
    visit: (node: number): void => void nodes.push(node),
  });
  const labelled = new Uint8Array(netlist.size);
  for (const { node } of netlist.labels) labelled[node] = 1;
  netlist.kinds.forEach((kind, node) => {
    if (kind === 'clause' || (labelled[node] && kind !== 'input')) place(node);
  });
  return nodes;
}

function measure(netlist: Netlist, nodes: readonly number[]): Order {
  const firstRows = new Int32Array(netlist.size).fill(-1);
  const lastRows = new Int32Array(netlist.size);
  nodes.forEach((node, index) => {
    const row = index + 1;
    if (netlist.kinds[node] !== 'clause') firstRows[node] = lastRows[node] = row;
    netlist.forEachRead(node, (read) => {
      if (firstRows[read] < 0) firstRows[read] = row - 1;
      lastRows[read] = row;
    });
  });

  const changes = new Int32Array(nodes.length + 2);
  firstRows.forEach((firstRow, node) => {
    if (firstRow < 0) return;
    changes[firstRow]++;
    changes[lastRows[node] + 1]--;
  });
  let tracks = 0;
  let alive = 0;
  for (const change of changes) {
    alive += change;
    tracks = Math.max(tracks, alive);
  }
  return { nodes, firstRows, lastRows, tracks };
}
