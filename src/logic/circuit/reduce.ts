import type { Budget } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import type { Problem } from '../problem.js';
import { UNDECIDED } from '../program.js';
import { type Circuit, evaluate, isGate, type Model } from './circuit.js';
import { FALSE, OPEN, Propagator, TRUE } from './propagator.js';
import { type OddLoop, type SpareTiles, traceCircuit } from './trace.js';

/** A node that is free, or a gate that holds whatever the open nodes become. */
export const IDLE = 0;
/** A gate that feeds no loop and no fixed value. It constrains nothing and is evaluated last. */
export const ASIDE = 1;
/** A gate that takes part in the search. */
export const CORE = 2;

/** A circuit with all that needs no search taken out. It has the same solutions as the program, one for one. */
export interface Reduction {
  readonly circuit: Circuit;
  /** Holds the values that are fixed outright. */
  readonly propagator: Propagator;
  /** `IDLE`, `ASIDE` or `CORE` for each node. */
  readonly role: Uint8Array;
  /** The gates set aside, each before those it reads. */
  readonly aside: Int32Array;
}

/** A proof that there is no solution came to its end at this node. Some conflict lies around it. */
export interface Contradiction {
  readonly circuit: Circuit;
  readonly conflictNode: number;
}

export type Refutation = OddLoop | Contradiction;

export function isRefutation(result: object): result is Refutation {
  return 'oddLoop' in result || 'conflictNode' in result;
}

export function reduce(
  { program, givens }: Problem,
  spareTiles: SpareTiles = 'free',
  budget?: Budget,
): Reduction | Refutation {
  const circuit = traceCircuit(program, givens ? 'free' : spareTiles, budget);
  if (isRefutation(circuit)) return circuit;
  budget?.checkIn('reducing', 0);
  const propagator = new Propagator(circuit);
  budget?.checkIn('reducing', 1 / 3);
  const consistent = fixSelfDefeatingGates(circuit, propagator) && (!givens || fixGivens(circuit, propagator, givens));
  if (!consistent) return { circuit, conflictNode: propagator.conflictNode };
  budget?.checkIn('reducing', 2 / 3);
  const role = new Uint8Array(circuit.nodeLimit);
  const readerCount = markLiveGates(circuit, propagator, role);
  return { circuit, propagator, role, aside: setAside(circuit, propagator, role, readerCount) };
}

/** The language has no constants. They all start at an and that reads its own negation, or a signal and its negation. */
function fixSelfDefeatingGates({ nodeLimit, inputs }: Circuit, propagator: Propagator): boolean {
  for (let node = 1; node < nodeLimit; node++) {
    const left = inputs[2 * node];
    const right = inputs[2 * node + 1];
    const negation = 2 * node + 1;
    if ((left === negation || right === negation || left === (right ^ 1)) && !propagator.assume(negation)) return false;
  }
  return true;
}

function fixGivens({ signalOf }: Circuit, propagator: Propagator, { cells }: Grid): boolean {
  for (let tile = 0; tile < cells.length; tile++) {
    if (cells[tile] !== UNDECIDED && !propagator.assume(signalOf[tile] ^ cells[tile] ^ 1)) return false;
  }
  return true;
}

/** Marks as `CORE` the gates that could still be broken, and returns how often they read each node. */
function markLiveGates(circuit: Circuit, { truth }: Propagator, role: Uint8Array): Int32Array {
  const { nodeLimit, inputs } = circuit;
  const readerCount = new Int32Array(nodeLimit);
  for (let node = 1; node < nodeLimit; node++) {
    const left = inputs[2 * node];
    const right = inputs[2 * node + 1];
    const holds = truth[2 * node] === TRUE || truth[left] === FALSE || truth[right] === FALSE || left === (right ^ 1);
    if (holds || !isGate(circuit, node)) continue;
    role[node] = CORE;
    readerCount[left >> 1]++;
    readerCount[right >> 1]++;
  }
  return readerCount;
}

/** Peels off open gates that nothing reads, then those that only they read, and so on. */
function setAside(
  { nodeLimit, inputs }: Circuit,
  { truth }: Propagator,
  role: Uint8Array,
  readerCount: Int32Array,
): Int32Array {
  const aside = new Int32Array(nodeLimit);
  let length = 0;
  const peelIfUnread = (node: number): void => {
    if (readerCount[node] !== 0 || role[node] !== CORE || truth[2 * node] !== OPEN) return;
    role[node] = ASIDE;
    aside[length++] = node;
  };
  for (let node = 1, next = 0; node < nodeLimit; node++) {
    for (peelIfUnread(node); next < length; next++) {
      for (let link = 2 * aside[next]; link < 2 * aside[next] + 2; link++) {
        readerCount[inputs[link] >> 1]--;
        peelIfUnread(inputs[link] >> 1);
      }
    }
  }
  return aside.subarray(0, length);
}

/** A model that has the fixed values, and 0 for every open node. */
export function initialModel({ circuit, propagator: { trail, trailLength } }: Reduction): Model {
  const model = new Uint8Array(circuit.nodeLimit);
  for (let at = 0; at < trailLength; at++) model[trail[at] >> 1] = (trail[at] & 1) ^ 1;
  return model;
}

/** Completes a model of the core. */
export function evaluateAside({ circuit, aside }: Reduction, model: Model): void {
  for (let at = aside.length - 1; at >= 0; at--) model[aside[at]] = evaluate(circuit, model, aside[at]);
}
