import { badArgument } from '../../grid/arguments.js';
import { Budget, orUnknown, type Unknown } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { paint } from '../circuit/circuit.js';
import { isRefutation } from '../circuit/reduce.js';
import { type Problem, readProblem, type SearchOptions } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { type Solution, toSolution, type Unsolvable } from '../solution.js';
import { verified } from '../verify.js';
import type { ExternalSolver } from './external.js';
import { findModel } from './model.js';

export interface SolveOptions extends SearchOptions {
  /** Another SAT solver to do the search. */
  readonly solver?: ExternalSolver;
}

export type SolveResult = Solution | Unsolvable | Unknown;

/** Runs a program: finds a colouring that keeps every rule, or proves that there is none. */
export async function solve(program: ProgramInput, options: SolveOptions = {}): Promise<SolveResult> {
  const budget = new Budget(options);
  const problem = readProblem(program, options);
  const { solver } = options;
  if (solver !== undefined && typeof solver !== 'function') throw badArgument('solver', 'a function', solver);
  return orUnknown(budget, async () => {
    const colors = await findColoring(problem, budget, solver);
    return colors ? toSolution(problem.program, colors) : { status: 'unsolvable' };
  });
}

/** A checked colouring, or nothing where there is none. Throws `GaveUp`. */
export async function findColoring(
  problem: Problem,
  budget: Budget,
  solver?: ExternalSolver,
): Promise<Grid | undefined> {
  const found = await (solver
    ? (await import('./external.js')).findModelWith(solver, problem, budget)
    : findModel(problem, budget, 'red'));
  return isRefutation(found) ? undefined : verified(problem, paint(found.reduction.circuit, found.model));
}
