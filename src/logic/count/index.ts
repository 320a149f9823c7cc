import type { Unknown } from '../../grid/budget.js';
import { Encoder } from '../circuit/encode.js';
import { PieceFinder } from '../circuit/pieces.js';
import { isRefutation } from '../circuit/reduce.js';
import type { Problem } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { ask, type SearchOptions } from '../question.js';
import type { Backend } from '../sat/backend.js';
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
export function count(program: ProgramInput, options: SearchOptions = {}): Promise<CountResult> {
  return ask(program, options, countSolutions);
}

/** Throws `GaveUp`. */
export async function countSolutions(problem: Problem, backend: Backend): Promise<Count> {
  const { budget } = backend;
  // Solving first spares the counter every formula with no solution, at which the SAT engine is far better.
  const found = await findModel(problem, backend);
  if (isRefutation(found)) return { status: 'unsolvable', count: '0' };
  const { reduction } = found;
  const { circuit, facts, aside } = reduction;
  const encoder = new Encoder(reduction);
  const factors: bigint[] = [];
  // A fixed node and a gate set aside have one value. Each node that is left over after the pieces has two.
  let looseNodes = circuit.nodeLimit - 1 - facts.length - aside.length;
  const pieces = new PieceFinder(reduction);
  for (let node = 1; node < circuit.nodeLimit; node++) {
    if (!pieces.isLeft(node)) continue;
    const piece = await budget.run(pieces.takePiece(node));
    if (budget.due) await budget.pause('counting', piece[0] / circuit.nodeLimit);
    const encoding = await budget.run(encoder.encode(piece));
    looseNodes -= encoding.variableCount + encoding.merged.length;
    factors.push(await countModels(encoding, backend));
  }
  return { status: 'solved', count: String(product(factors) << BigInt(looseNodes)) };
}
