import type { Budget } from '../../grid/budget.js';
import type { Model } from '../circuit/circuit.js';
import { decode, Encoder } from '../circuit/encode.js';
import { evaluateAside, isRefutation, type Reduction, type Refutation, reduce } from '../circuit/reduce.js';
import type { SpareTiles } from '../circuit/trace.js';
import type { Problem } from '../problem.js';
import { search } from '../sat/search.js';
import { sweep } from './sweep.js';

export interface Solved {
  readonly reduction: Reduction;
  readonly model: Model;
}

/** Reduces a program and finds values for all its nodes, or proves that there are none. */
export async function findModel(
  problem: Problem,
  budget: Budget,
  spareTiles?: SpareTiles,
): Promise<Solved | Refutation> {
  const reduction = reduce(problem, spareTiles, budget);
  if (isRefutation(reduction)) return reduction;
  const { circuit } = reduction;
  const swept = await sweep(reduction, budget);
  if (isRefutation(swept)) return swept;
  let encoder: Encoder | undefined;
  // Small pieces first: if one of them has no solution, the large ones need none.
  for (const piece of swept.hardPieces.sort((a, b) => a.length - b.length)) {
    encoder ??= new Encoder(reduction);
    const encoding = encoder.encode(piece.slice().sort());
    const guess = Uint8Array.from(encoding.nodeOf, (node) => swept.model[node]);
    const values = await search(encoding, guess, budget);
    if (values === 'unsatisfiable') return { circuit, conflictNode: piece[0] };
    decode(reduction, encoding, values, swept.model);
  }
  evaluateAside(reduction, swept.model);
  return { reduction, model: swept.model };
}
