import { badArgument } from '../../grid/arguments.js';
import type { Unknown } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { isRefutation } from '../circuit/reduce.js';
import type { Problem } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { ask, type SearchOptions } from '../question.js';
import type { Backend, BackendOptions } from '../sat/backend.js';
import { type Solution, toSolution, type Unsolvable } from '../solution.js';
import { coloringOf, findModel } from './model.js';

export interface SolveOptions extends SearchOptions, BackendOptions {
  /** Where there is no solution, gets a DRAT proof of that, a piece of text at a time. */
  readonly proof?: ProofSink;
}

export type ProofSink = (text: string) => void;

export type SolveResult = Solution | Unsolvable | Unknown;

/** Runs a program: finds a colouring that keeps every rule, or proves that there is none. */
export function solve(program: ProgramInput, options: SolveOptions = {}): Promise<SolveResult> {
  const answer = async (problem: Problem, backend: Backend): Promise<SolveResult> => {
    const { proof } = options;
    if (proof !== undefined && typeof proof !== 'function') throw badArgument('proof', 'a function', proof);
    const colors = await findColoring(problem, backend, proof);
    return colors ? toSolution(problem.program, colors) : { status: 'unsolvable' };
  };
  return ask(program, options, answer, ['solver', 'proof']);
}

/** A checked colouring, or nothing where there is none. Throws `GaveUp`. */
export async function findColoring(problem: Problem, backend: Backend, proof?: ProofSink): Promise<Grid | undefined> {
  const found = await findModel(problem, backend, 'red');
  if (!isRefutation(found)) return coloringOf(problem, found, backend.budget);
  if (proof) await (await import('../proof/write.js')).writeProof(problem, found, proof, backend);
  return undefined;
}
