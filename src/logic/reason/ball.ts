import type { Grid } from '../../grid/grid.js';
import { IntList } from '../../grid/int-list.js';
import { finish } from '../../grid/steps.js';
import { type Circuit, isGate } from '../circuit/circuit.js';
import { linkReaders, NO_LINK } from '../circuit/readers.js';
import { UNDECIDED } from '../program.js';
import { GATE, Network } from './network.js';

const FIRST_SIZE = 16;
const GROWTH = 4;

/** Ever larger networks of the gates and givens nearest to a node. The last has all that is connected to it. */
export function* ballsAround(circuit: Circuit, center: number, givens?: Grid): Generator<Network> {
  const { firstReader, nextReader } = finish(linkReaders(circuit));
  const demands = givens && demandsOf(circuit, givens);
  const reached = new IntList();
  // A node's number in the network is its place in the order of reaching.
  const rankOf = new Int32Array(circuit.nodeLimit);
  const reach = (node: number): void => {
    if (rankOf[node] !== 0) return;
    reached.push(node);
    rankOf[node] = reached.length;
  };
  reach(center);
  for (let size = FIRST_SIZE, inside = 0; inside < reached.length; size *= GROWTH) {
    for (; inside < Math.min(size, reached.length); inside++) {
      const node = reached.items[inside];
      if (isGate(circuit, node)) for (const side of [0, 1]) reach(circuit.inputs[2 * node + side] >> 1);
      for (let link = firstReader[node]; link !== NO_LINK; link = nextReader[link]) reach(link >> 1);
    }
    const network = new Network();
    for (const node of reached.view()) network.addNode(circuit.tileOf[node]);
    const rename = (signal: number): number => 2 * rankOf[signal >> 1] + (signal & 1);
    for (const node of reached.view().subarray(0, inside)) {
      if (isGate(circuit, node))
        network.define(rankOf[node], GATE, rename(circuit.inputs[2 * node]), rename(circuit.inputs[2 * node + 1]));
      for (const signal of [2 * node, 2 * node + 1])
        if (demands && demands[signal] !== NO_TILE) network.addGiven(demands[signal], rename(signal));
    }
    yield network;
  }
}

const NO_TILE = -1;

/** For each signal, one given that makes it true, if any does. */
function demandsOf({ nodeLimit, signalOf }: Circuit, { cells }: Grid): Int32Array {
  const demands = new Int32Array(2 * nodeLimit).fill(NO_TILE);
  for (let tile = 0; tile < cells.length; tile++) {
    if (cells[tile] !== UNDECIDED) demands[signalOf[tile] ^ cells[tile] ^ 1] = tile;
  }
  return demands;
}
