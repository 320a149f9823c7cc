import { judge } from '../../../logic/check.js';
import { parseColorsAnswer } from '../../../logic/syntax.js';
import { answerFile, puzzleVerb } from '../../puzzle-verb.js';
import { show } from '../screen.js';
import { verdictLine, verdictReport } from '../verdict.js';
import { backendOf, pictureOf, problemOf, type SearchFlags, searchFlags } from './shared.js';

const RULES_IN_TERMINAL = 20;

export const check = puzzleVerb<SearchFlags>({ flags: searchFlags(), second: answerFile() }, async (task) => {
  const problem = await problemOf(task);
  const colors = task.second.read((content, options) => parseColorsAnswer(content, problem.program, options));
  const verdict = await judge(problem, colors, backendOf(task));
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
});
