import type { Budget } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { type Model, paint } from '../circuit/circuit.js';
import { decode, Encoder } from '../circuit/encode.js';
import { coreGates, evaluateAside, isRefutation, type Reduction, type Refutation, reduce } from '../circuit/reduce.js';
import type { SpareTiles } from '../circuit/trace.js';
import { verified } from '../coloring.js';
import type { Problem } from '../problem.js';
import type { Backend } from '../sat/backend.js';
import { CONTRADICTION } from '../sat/cnf.js';
import { draftModel } from './draft.js';

export interface Solved {
  readonly reduction: Reduction;
  readonly model: Model;
}

/** Reduces a program and finds values for all its nodes, or proves that there are none. Throws `GaveUp`. */
export async function findModel(
  problem: Problem,
  backend: Backend,
  spareTiles?: SpareTiles,
): Promise<Solved | Refutation> {
  const reduction = await backend.budget.run(reduce(problem, spareTiles, backend.budget));
  return isRefutation(reduction) ? refuted(reduction, backend) : solveReduction(reduction, backend);
}

export async function solveReduction(reduction: Reduction, backend: Backend): Promise<Solved | Refutation> {
  const { budget } = backend;
  const draft = await budget.run(draftModel(reduction, budget));
  if (isRefutation(draft)) return refuted(draft, backend);
  const { model, hardPieces } = draft;
  // Small pieces first: if one of them has no solution, the large ones need none.
  const pieces = backend.decidesAll
    ? [await budget.run(coreGates(reduction))]
    : hardPieces.sort((a, b) => a.length - b.length);
  let encoder: Encoder | undefined;
  for (const piece of pieces) {
    encoder ??= new Encoder(reduction);
    const encoding = await budget.run(encoder.encode(piece.slice().sort()));
    const guess = Uint8Array.from(encoding.nodeOf, (node) => model[node]);
    const answer = await backend.decide(encoding, guess);
    if (answer === 'unsatisfiable') return { circuit: reduction.circuit, conflictNode: piece[0] };
    decode(reduction, encoding, answer, model);
  }
  await budget.run(evaluateAside(reduction, model));
  return { reduction, model };
}

/** Another solver is asked all the same, so that one that doesn't work is noticed on any program. */
async function refuted(refutation: Refutation, backend: Backend): Promise<Refutation> {
  if (backend.decidesAll) await backend.decide(CONTRADICTION, new Uint8Array(1));
  return refutation;
}

/** A model as a colouring, checked against the grid. */
export async function coloringOf(problem: Problem, { reduction, model }: Solved, budget: Budget): Promise<Grid> {
  return budget.run(verified(problem, await budget.run(paint(reduction.circuit, model))));
}
