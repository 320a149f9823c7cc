import { requireInteger } from '../../grid/arguments.js';
import { orUnknown, type Unknown } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { IntList } from '../../grid/int-list.js';
import { inSteps } from '../../grid/steps.js';
import { signalIn } from '../circuit/circuit.js';
import { ASIDE, isRefutation } from '../circuit/reduce.js';
import type { Problem } from '../problem.js';
import type { ProgramInput } from '../program.js';
import { readQuestion, type SearchOptions } from '../question.js';
import type { Backend } from '../sat/backend.js';
import { type Solution, toSolution } from '../solution.js';
import { coloringOf, findModel } from '../solve/model.js';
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
  const { problem, backend } = readQuestion(program, options, ['limit']);
  return listSolutions(
    problem,
    backend,
    options.limit === undefined ? Infinity : requireInteger('limit', options.limit, 0),
  );
}

async function* listSolutions(
  problem: Problem,
  backend: Backend,
  limit: number,
): AsyncGenerator<Solution | Unknown, void> {
  const colorings = allColorings(problem, backend);
  try {
    for (let listed = 0; listed < limit; listed++) {
      const item = await orUnknown(backend.budget, async () => {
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
export async function* allColorings(problem: Problem, backend: Backend): AsyncGenerator<Grid, void> {
  const { budget } = backend;
  const found = await findModel(problem, backend);
  if (isRefutation(found)) return;
  const { circuit, role } = found.reduction;
  const explorer = new Explorer(found, backend);
  const { propagator } = explorer;
  // Each node whose other value is still to be tried, with the length that the trail had before it.
  const choices = new IntList();
  const choose = (from: number, to: number): void => {
    for (let node = from; node < to; node++) {
      if (role[node] === ASIDE || !propagator.isOpen(node)) continue;
      choices.push(node);
      choices.push(propagator.trailLength);
      propagator.assume(signalIn(found.model, node));
    }
  };
  const chooseAfter = (last: number): Promise<boolean> =>
    budget.run(inSteps('listing', circuit.nodeLimit - last - 1, (from, to) => choose(last + 1 + from, last + 1 + to)));
  try {
    yield coloringOf(problem, found, budget);
    await chooseAfter(0);
    while (choices.length > 0) {
      if (budget.due) await budget.pause('listing');
      propagator.undoTo(choices.pop());
      const node = choices.pop();
      const outcome = explorer.flipLocally(node);
      if (outcome === 'impossible' || (outcome === 'stuck' && !(await explorer.flipBySearch(node)))) continue;
      yield coloringOf(problem, found, budget);
      await chooseAfter(node);
    }
  } finally {
    explorer.close();
  }
}
