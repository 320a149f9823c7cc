import type { Budget } from '../../grid/budget.js';
import type { Model } from '../circuit/circuit.js';
import { decode, Encoder } from '../circuit/encode.js';
import { evaluateAside, isRefutation, type Reduction, type Refutation, reduce } from '../circuit/reduce.js';
import type { Problem } from '../problem.js';
import { withEngine } from '../sat/engine.js';
import type { Formula } from '../sat/formula.js';
import { sweep } from './sweep.js';

export interface Solved {
  readonly reduction: Reduction;
  readonly model: Model;
}

/** Reduces a program and finds values for all its nodes, or proves that there are none. */
export async function findModel(problem: Problem, budget: Budget): Promise<Solved | Refutation> {
  const reduction = reduce(problem);
  if (isRefutation(reduction)) return reduction;
  const { circuit } = reduction;
  const swept = await sweep(reduction, budget);
  if (isRefutation(swept)) return swept;
  let encoder: Encoder | undefined;
  // Small pieces first: if one of them has no solution, the large ones need none.
  for (const piece of swept.hardPieces.sort((a, b) => a.length - b.length)) {
    encoder ??= new Encoder(reduction);
    const encoding = encoder.encode(piece.slice().sort());
    const values = await solveFormula(encoding, budget);
    if (!values) return { circuit, conflictNode: piece[0] };
    decode(reduction, encoding, values, swept.model);
  }
  evaluateAside(reduction, swept.model);
  return { reduction, model: swept.model };
}

function solveFormula(formula: Formula, budget: Budget): Promise<Uint8Array | undefined> {
  return withEngine(budget, async (engine) => {
    await engine.addFormula(formula);
    if (!(await engine.solve())) return undefined;
    const values = new Uint8Array(formula.variableCount + 1);
    for (let variable = 1; variable < values.length; variable++) values[variable] = engine.value(variable);
    return values;
  });
}
