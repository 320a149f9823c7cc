import { orUnknown, type Unknown } from '../grid/budget.js';
import { describeTile, type Grid, type GridInput, type Tile, tileAt } from '../grid/grid.js';
import type { Problem } from './problem.js';
import { COLOR_NAMES, type ProgramInput, UNDECIDED } from './program.js';
import { readQuestion, type SearchOptions } from './question.js';
import { brokenTiles, type Rule, ruleOf } from './rules.js';
import type { Backend } from './sat/backend.js';
import { findColoring } from './solve/index.js';
import { parseColors } from './syntax.js';

export interface Verdict {
  /** Whether the answer is right. A partial colouring is right if it can be completed. */
  readonly valid: boolean;
  /** False for a partial colouring. */
  readonly complete: boolean;
  readonly message: string;
  /** The first 1,000 broken rules. A given that the answer goes against counts as one. */
  readonly broken: Rule[];
  readonly brokenCount: number;
}

const MOST_RULES_LISTED = 1000;

/** Checks an answer: a colouring, a partial one, or `null` for the claim that there is no solution. */
export async function check(
  program: ProgramInput,
  answer: GridInput | null,
  options: SearchOptions = {},
): Promise<Verdict | Unknown> {
  const { problem, backend } = readQuestion(program, options);
  const colors = answer === null ? null : parseColors(answer, problem.program);
  return orUnknown(backend.budget, () => judge(problem, colors, backend));
}

export async function judge(problem: Problem, colors: Grid | null, backend: Backend): Promise<Verdict> {
  if (colors === null) {
    const valid = (await findColoring(problem, backend)) === undefined;
    return verdict(valid, true, valid ? 'there is indeed no solution' : 'the program does have a solution');
  }
  const complete = !colors.cells.includes(UNDECIDED);
  const broken: Rule[] = [];
  let brokenCount = 0;
  const note = (rule: () => Rule): void => {
    if (brokenCount++ < MOST_RULES_LISTED) broken.push(rule());
  };
  const merged = mergeGivens(problem, colors, (tile, color) => note(() => givenRule(tileAt(colors, tile), color)));
  for (const tile of brokenTiles(problem.program, colors)) note(() => ruleOf(problem.program, tile));
  if (brokenCount > 0) {
    const message = brokenCount === 1 ? '1 rule is broken' : `${brokenCount} rules are broken`;
    return { valid: false, complete, message, broken, brokenCount };
  }
  if (complete) return verdict(true, true, 'every rule holds');
  const valid = (await findColoring({ program: problem.program, givens: merged }, backend)) !== undefined;
  return verdict(
    valid,
    false,
    valid ? 'the colouring can be completed' : 'no rule is broken yet, but the colouring cannot be completed',
  );
}

function verdict(valid: boolean, complete: boolean, message: string): Verdict {
  return { valid, complete, message, broken: [], brokenCount: 0 };
}

function mergeGivens({ givens }: Problem, colors: Grid, onClash: (tile: number, given: number) => void): Grid {
  if (!givens) return colors;
  const cells = colors.cells.map((color, tile) => {
    const given = givens.cells[tile];
    if (given === (color ^ 1)) onClash(tile, given);
    return color === UNDECIDED ? given : color;
  });
  return { ...colors, cells };
}

function givenRule(tile: Tile, color: number): Rule {
  return { tile, reads: [], message: `${describeTile(tile)} is given as ${COLOR_NAMES[color]}` };
}
