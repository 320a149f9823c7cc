import { judge } from '../../../logic/check.js';
import { parseColorsAnswer } from '../../../logic/syntax.js';
import type { Report, Task } from '../../task.js';
import { show } from '../screen.js';
import { verdictLine, verdictReport } from '../verdict.js';
import { pictureOf, problemOf } from './shared.js';

const RULES_IN_TERMINAL = 20;

export async function check(task: Task): Promise<Report> {
  const problem = problemOf(task);
  const colors = task.answer.read((content, options) => parseColorsAnswer(content, problem.program, options));
  const verdict = await judge(problem, colors, task.budget);
  const rules = (most: number): string[] => {
    const listed = verdict.broken.slice(0, most).map(({ message }) => `  ${message}`);
    return listed.length < verdict.brokenCount
      ? [...listed, `  and ${verdict.brokenCount - listed.length} more`]
      : listed;
  };
  const overlay = { colors: colors ?? undefined, broken: verdict.broken.map(({ tile }) => tile) };
  return {
    ...verdictReport(verdict, rules(Infinity)),
    terminal: async (out) =>
      show(out, await pictureOf(problem, overlay), [verdictLine(verdict), ...rules(RULES_IN_TERMINAL)]),
  };
}
