import { requireInteger } from '../../grid/arguments.js';
import { Budget, orUnknown, type Unknown } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { IntList } from '../../grid/int-list.js';
import { paint, signalIn } from '../circuit/circuit.js';
import { ASIDE, isRefutation } from '../circuit/reduce.js';
import { type Problem, readProblem, type SearchOptions } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { type Solution, toSolution } from '../solution.js';
import { findModel } from '../solve/model.js';
import { verified } from '../verify.js';
import { Explorer } from './explorer.js';

export interface ListOptions extends SearchOptions {
  /** Stop after this many solutions. */
  readonly limit?: number;
}

/**
 * Every solution once, each found when it is asked for. If the search gives up, the last item is `unknown`.
 * The time limit runs from this call.
 */
export function list(program: ProgramInput, options: ListOptions = {}): AsyncGenerator<Solution | Unknown, void> {
  const budget = new Budget(options);
  const problem = readProblem(program, options);
  return listSolutions(
    problem,
    budget,
    options.limit === undefined ? Infinity : requireInteger('limit', options.limit, 0),
  );
}

async function* listSolutions(
  problem: Problem,
  budget: Budget,
  limit: number,
): AsyncGenerator<Solution | Unknown, void> {
  const colorings = allColorings(problem, budget);
  try {
    for (let listed = 0; listed < limit; listed++) {
      const item = await orUnknown(budget, async () => {
        const { value } = await colorings.next();
        return value ? toSolution(problem.program, value) : undefined;
      });
      if (item) yield item;
      if (item?.status !== 'solved') return;
    }
  } finally {
    await colorings.return();
  }
}

/**
 * A depth-first walk of the tree of choices. It takes a branch only once it has a solution there, so it meets no
 * dead ends, and it needs no memory of the solutions it has given. Throws `GaveUp`.
 */
export async function* allColorings(problem: Problem, budget: Budget): AsyncGenerator<Grid, void> {
  const found = await findModel(problem, budget);
  if (isRefutation(found)) return;
  const { circuit, propagator, role } = found.reduction;
  const explorer = new Explorer(found, budget);
  // Each node whose other value is still to be tried, with the length that the trail had before it.
  const choices = new IntList();
  const chooseAfter = (last: number): void => {
    for (let node = last + 1; node < circuit.nodeLimit; node++) {
      if (role[node] === ASIDE || !propagator.isOpen(node)) continue;
      choices.push(node);
      choices.push(propagator.trailLength);
      propagator.assume(signalIn(found.model, node));
    }
  };
  try {
    yield verified(problem, paint(circuit, found.model));
    chooseAfter(0);
    while (choices.length > 0) {
      if (budget.due) await budget.pause('listing');
      propagator.undoTo(choices.pop());
      const node = choices.pop();
      const outcome = explorer.flipLocally(node);
      if (outcome === 'impossible' || (outcome === 'stuck' && !(await explorer.flipBySearch(node)))) continue;
      yield verified(problem, paint(circuit, found.model));
      chooseAfter(node);
    }
  } finally {
    explorer.close();
  }
}
