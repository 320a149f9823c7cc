import type { LogicOverlay } from '../../../draw/logic.js';
import type { Picture } from '../../../draw/picture.js';
import { type Tile, tileAt } from '../../../grid/grid.js';
import { type Problem, withLabelsSet } from '../../../logic/problem.js';
import { UNDECIDED } from '../../../logic/program.js';
import type { Step } from '../../../logic/reason/words.js';
import { parse, parseColors } from '../../../logic/syntax.js';
import type { Output } from '../../io/output.js';
import type { Report, Task } from '../../task.js';
import { show } from '../screen.js';

export function problemOf({ grid, given, flags }: Task): Problem {
  const program = grid.read(parse);
  const givens = given?.read((content, options) => parseColors(content, program, options));
  return withLabelsSet({ program, givens }, flags.set);
}

/** Past this many, marks on the givens would tell nothing, and take an object each. */
const MOST_GIVENS_MARKED = 1 << 20;

/** The program with its givens marked. */
export async function pictureOf({ program, givens }: Problem, overlay: LogicOverlay = {}): Promise<Picture> {
  const { logic } = await import('../../../draw/logic.js');
  const marked: Tile[] = [];
  givens?.cells.forEach((color, index) => {
    if (color !== UNDECIDED && marked.length < MOST_GIVENS_MARKED) marked.push(tileAt(program, index));
  });
  return logic(program, { colors: givens, givens: marked, ...overlay });
}

export function noSolution({ givens }: Problem): string {
  return `No solution${givens ? ' with these givens' : ''}. "gridwright logic explain" says why.`;
}

export function unsolvableReport(problem: Problem): Report {
  return {
    outcome: 'unsolvable',
    json: () => ({ status: 'unsolvable' }),
    text: (out: Output) => out.line('unsolvable'),
    terminal: async (out: Output) => show(out, await pictureOf(problem), [noSolution(problem)]),
  };
}

export function describeLabels(values: Readonly<Record<string, boolean>>): string[] {
  return Object.entries(values).map(([name, blue]) => `${name} = ${blue ? 'blue (true)' : 'red (false)'}`);
}

/** The steps of an argument, indented by how many suppositions are open. */
export function describeSteps(steps: readonly Step[]): string[] {
  return steps.map(({ text, depth }) => '  '.repeat(depth + 1) + text);
}
