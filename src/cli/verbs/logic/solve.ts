import { Option } from 'commander';
import { GridwrightError } from '../../../grid/error.js';
import type { Grid } from '../../../grid/grid.js';
import { COLOR_SYMBOLS } from '../../../logic/program.js';
import { type Backend, createBackend } from '../../../logic/sat/backend.js';
import { toSolution } from '../../../logic/solution.js';
import { findColoring, type ProofSink } from '../../../logic/solve/index.js';
import { nonEmpty } from '../../flags.js';
import { rowsField } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import { puzzleVerb } from '../../puzzle-verb.js';
import type { Task } from '../../task.js';
import { comment, show, writeGrid } from '../screen.js';
import {
  backendOf,
  describeLabels,
  pictureOf,
  problemOf,
  type SearchFlags,
  searchFlags,
  unsolvableReport,
} from './shared.js';

interface SolveFlags extends SearchFlags {
  readonly proof?: string;
  readonly solver?: string;
  readonly solverArg?: readonly string[];
}

const flags = [
  ...searchFlags(),
  new Option('--proof <file>', 'if there is no solution, write a DRAT proof of that')
    .argParser(nonEmpty)
    .conflicts('jsonl'),
  new Option('--solver <program>', 'leave the search to another SAT solver').argParser(nonEmpty),
  new Option('--solver-arg <argument>', 'an argument for that solver; may be repeated').argParser(
    (argument, earlier: string[] = []) => [...earlier, argument],
  ),
];

export const solve = puzzleVerb<SolveFlags>({ flags }, async (task) => {
  const backend = await chosenBackend(task);
  const problem = await problemOf(task);
  const { program } = problem;
  const colors = await withProofFile(task, (proof) => findColoring(problem, backend, proof));
  if (!colors) return unsolvableReport(problem);
  return {
    outcome: 'done',
    json: () => toSolution(program, colors, rowsField),
    text(out: Output): void {
      writeGrid(out, colors, COLOR_SYMBOLS);
      comment(out, describeLabels(program, colors));
    },
    terminal: async (out) =>
      show(out, await pictureOf(problem, { colors }), ['Solved.', ...describeLabels(program, colors)]),
  };
});

/** The file appears only with a whole proof in it. */
async function withProofFile(
  { grid, given, flags: { proof, output } }: Task<SolveFlags>,
  search: (proof?: ProofSink) => Promise<Grid | undefined>,
): Promise<Grid | undefined> {
  if (proof === undefined) return search();
  const sink = (await import('../../io/file-sink.js')).openFileSink(proof);
  let isProved = false;
  try {
    if (
      proof === '-' ||
      proof === output ||
      [grid.path, given?.path, output].some((path) => path && sink.replaces?.(path))
    )
      throw new GridwrightError('bad-argument', '--proof needs a file of its own');
    const colors = await search((text) => sink.write(Buffer.from(text)));
    isProved = !colors;
    return colors;
  } finally {
    sink.close(isProved);
  }
}

async function chosenBackend(task: Task<SolveFlags>): Promise<Backend> {
  const { solver, solverArg } = task.flags;
  if (solver === undefined && solverArg) throw new GridwrightError('bad-argument', '--solver-arg goes with --solver');
  if (solver === undefined) return backendOf(task);
  const { solverProgram } = await import('../../io/solver.js');
  return createBackend(task.budget, { solver: solverProgram(solver, solverArg ?? []) });
}
