import type { Budget } from '../../grid/budget.js';
import { type Acyclic, INPUT, LoopCutter } from '../circuit/acyclic.js';
import { isGate, type Model } from '../circuit/circuit.js';
import { decode, Encoder } from '../circuit/encode.js';
import type { Reduction } from '../circuit/reduce.js';
import type { Backend } from '../sat/backend.js';
import { Enumerator } from './enumerate.js';

/** With more inputs or gates than this, enumerating has no hope, and setting it up would take a noticeable time. */
const MOST_INPUTS = 64;
const MOST_GATES = 50_000;
/** A few milliseconds of enumerating, from which the rest is estimated. */
const WORK_PER_LOOK = 1 << 20;
/** Enumerating this much takes as long as a slice of the SAT engine's search. */
const WORK_PER_SLICE = 1e8;
/** The engine may be lucky, so it goes first, for this share of the time that enumerating seems to need. */
const ENGINE_SHARE = 1 / 4;
/** The estimate is rough. Enumerating is dropped once it has taken this many times as long. */
const MOST_OVERRUN = 4;

/** Writes a solution of each piece into the model. Returns a node of one that has none, if there is such a one. */
export async function searchPieces(
  reduction: Reduction,
  pieces: readonly Int32Array[],
  model: Model,
  backend: Backend,
): Promise<number | undefined> {
  const { budget } = backend;
  const encoder = new Encoder(reduction);
  const cutter = new LoopCutter(reduction);
  // Small pieces first: if one of them has no solution, the large ones need none.
  for (const piece of pieces.toSorted((a, b) => a.length - b.length)) {
    const encoding = await budget.run(encoder.encode(piece.slice().sort()));
    const search = async (slices: number): Promise<boolean | undefined> => {
      const guess = Uint8Array.from(encoding.nodeOf, (node) => model[node]);
      const answer = await backend.decide(encoding, guess, slices);
      if (answer instanceof Uint8Array) decode(reduction, encoding, answer, model);
      return answer && answer !== 'unsatisfiable';
    };
    const isSmall =
      piece.length <= MOST_GATES &&
      encoding.nodeOf.filter((node) => !isGate(reduction.circuit, node)).length <= MOST_INPUTS;
    const graph = isSmall && !backend.decidesAll ? await budget.run(cutter.cut(piece)) : undefined;
    const early = graph && hasFewInputs(graph) ? await enumerate(graph, search, model, budget) : undefined;
    if (!(early ?? (await search(Infinity)))) return piece[0] ?? 0;
  }
  return undefined;
}

/** Each loop that is cut adds one to the free nodes. */
function hasFewInputs({ size, fanins }: Acyclic): boolean {
  let inputs = 0;
  for (let node = 1; node < size; node++) if (fanins[2 * node] === INPUT) inputs++;
  return inputs <= MOST_INPUTS;
}

/** Whether there is a solution; or nothing, if enumerating is not the way to find out. */
async function enumerate(
  graph: Acyclic,
  search: (slices: number) => Promise<boolean | undefined>,
  model: Model,
  budget: Budget,
): Promise<boolean | undefined> {
  const enumerator = new Enumerator(graph);
  let solvable = enumerator.advance(WORK_PER_LOOK);
  const estimate = enumerator.work / enumerator.progress;
  const slices = Math.floor((ENGINE_SHARE * estimate) / WORK_PER_SLICE);
  const early = solvable === undefined && slices > 0 ? await search(slices) : undefined;
  if (early !== undefined) return early;
  while (solvable === undefined && enumerator.work < MOST_OVERRUN * estimate) {
    if (budget.due) await budget.pause('enumerating', enumerator.progress);
    solvable = enumerator.advance(enumerator.work + WORK_PER_LOOK);
  }
  if (solvable) enumerator.writeTo(model);
  return solvable;
}
