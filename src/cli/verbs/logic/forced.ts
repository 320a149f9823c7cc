import { indexOf } from '../../../grid/grid.js';
import { findForced } from '../../../logic/analyze/forced.js';
import { BLUE, COLOR_SYMBOLS, UNDECIDED } from '../../../logic/program.js';
import { rowsField } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import type { Report, Task } from '../../task.js';
import { comment, show, writeGrid } from '../screen.js';
import { describeLabels, pictureOf, problemOf, unsolvableReport } from './shared.js';

export async function forced(task: Task): Promise<Report> {
  const problem = problemOf(task);
  const colors = await findForced(problem, task.budget);
  if (!colors) return unsolvableReport(problem);
  const { cells } = colors;
  const unique = !cells.includes(UNDECIDED);
  const words = (): string[] => {
    const forcedCount = cells.reduce((count, color) => count + Number(color !== UNDECIDED), 0);
    const labels = [...problem.program.labels].flatMap(([name, tile]) => {
      const color = cells[indexOf(colors, tile)];
      return color === UNDECIDED ? [`${name} = either`] : describeLabels({ [name]: color === BLUE });
    });
    return [
      `Forced tiles: ${forcedCount} of ${cells.length}. The solution is ${unique ? 'unique' : 'not unique'}.`,
      ...labels,
    ];
  };
  return {
    outcome: 'done',
    json: () => ({ status: 'solved', forced: rowsField(colors, COLOR_SYMBOLS), unique }),
    text(out: Output): void {
      writeGrid(out, colors, COLOR_SYMBOLS);
      comment(out, words());
    },
    terminal: async (out) => show(out, await pictureOf(problem, { colors }), words()),
  };
}
