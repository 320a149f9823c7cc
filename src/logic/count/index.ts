import { Budget, orUnknown, type Unknown } from '../../grid/budget.js';
import { Encoder } from '../circuit/encode.js';
import { PieceFinder } from '../circuit/pieces.js';
import { isRefutation } from '../circuit/reduce.js';
import { type Problem, readProblem, type SearchOptions } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { findModel } from '../solve/model.js';
import { countModels } from './counter.js';
import { product } from './product.js';

export interface Count {
  readonly status: 'solved' | 'unsolvable';
  /** In decimal, since it can have millions of digits. `BigInt(count)` gives the number. */
  readonly count: string;
}

export type CountResult = Count | Unknown;

/** The exact number of solutions. */
export async function count(program: ProgramInput, options: SearchOptions = {}): Promise<CountResult> {
  const budget = new Budget(options);
  const problem = readProblem(program, options);
  return orUnknown(budget, () => countSolutions(problem, budget));
}

/** Throws `GaveUp`. */
export async function countSolutions(problem: Problem, budget: Budget): Promise<Count> {
  // Solving first spares the counter every formula with no solution, at which the SAT engine is far better.
  const found = await findModel(problem, budget);
  if (isRefutation(found)) return { status: 'unsolvable', count: '0' };
  const { reduction } = found;
  const { circuit, propagator, aside } = reduction;
  const encoder = new Encoder(reduction);
  const factors: bigint[] = [];
  // A fixed node and a gate set aside have one value. Each node that is left over after the pieces has two.
  let looseNodes = circuit.nodeLimit - 1 - propagator.trailLength - aside.length;
  for (const piece of new PieceFinder(reduction).takeAll()) {
    if (budget.due) await budget.pause('counting', piece[0] / circuit.nodeLimit);
    const encoding = encoder.encode(piece);
    looseNodes -= encoding.variableCount + encoding.merged.length;
    factors.push(await countModels(encoding, budget));
  }
  return { status: 'solved', count: String(product(factors) << BigInt(looseNodes)) };
}
