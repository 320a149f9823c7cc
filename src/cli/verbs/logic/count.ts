import { counted } from '../../../grid/prose.js';
import { countSolutions } from '../../../logic/count/index.js';
import { puzzleVerb } from '../../puzzle-verb.js';
import { show } from '../screen.js';
import { backendOf, noSolution, pictureOf, problemOf, type SearchFlags, searchFlags } from './shared.js';

/** A longer number would fill the screen. */
const DIGITS_IN_TERMINAL = 400;

export const count = puzzleVerb<SearchFlags>({ flags: searchFlags() }, async (task) => {
  const problem = await problemOf(task);
  const result = await countSolutions(problem, backendOf(task));
  const solved = result.status === 'solved';
  return {
    outcome: solved ? 'done' : 'unsolvable',
    json: () => result,
    text: (out) => out.line(result.count),
    terminal: async (out) =>
      show(out, await pictureOf(problem), [solved ? describeCount(result.count) : noSolution(problem)]),
  };
});

function describeCount(digits: string): string {
  if (digits.length <= DIGITS_IN_TERMINAL) return `${counted(digits, 'solution')}.`;
  const rounded = `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
  return `About ${rounded} solutions. --json or a pipe gets all ${digits.length} digits.`;
}
