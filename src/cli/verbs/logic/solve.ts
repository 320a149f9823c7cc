import { COLOR_SYMBOLS } from '../../../logic/program.js';
import { labelValues } from '../../../logic/solution.js';
import { findColoring } from '../../../logic/solve/index.js';
import { rowsField } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import type { Report, Task } from '../../task.js';
import { comment, show, writeGrid } from '../screen.js';
import { describeLabels, pictureOf, problemOf, unsolvableReport } from './shared.js';

export async function solve(task: Task): Promise<Report> {
  const problem = problemOf(task);
  const { solver: command, solverArg = [] } = task.flags;
  const solver =
    command === undefined ? undefined : (await import('../../io/solver.js')).solverProgram(command, solverArg);
  const colors = await findColoring(problem, task.budget, solver);
  if (!colors) return unsolvableReport(problem);
  const labels = problem.program.labels.size > 0 ? labelValues(problem.program, colors) : undefined;
  return {
    outcome: 'done',
    json: () => ({ status: 'solved', colors: rowsField(colors, COLOR_SYMBOLS), labels }),
    text(out: Output): void {
      writeGrid(out, colors, COLOR_SYMBOLS);
      comment(out, describeLabels(labels ?? {}));
    },
    terminal: async (out) =>
      show(out, await pictureOf(problem, { colors }), ['Solved.', ...describeLabels(labels ?? {})]),
  };
}
