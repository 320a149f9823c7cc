import type { Unknown } from '../../grid/budget.js';
import { type Grid, type Tile, tileAt } from '../../grid/grid.js';
import { capitalized, counted } from '../../grid/prose.js';
import { findForced } from '../analyze/forced.js';
import { isRefutation, type Refutation } from '../circuit/reduce.js';
import { EMPTY } from '../entities.js';
import type { Problem } from '../problem.js';
import { COLOR_NAMES, type Color, type ProgramInput, UNDECIDED } from '../program.js';
import { ask, type SearchOptions } from '../question.js';
import { ruleOf } from '../rules.js';
import type { Backend } from '../sat/backend.js';
import { coloringOf, findModel } from '../solve/model.js';
import { argueClash, type Fact, type Inference, inferenceOf, type Lemma } from './argument.js';
import { conflictOf } from './conflict.js';
import { Deducer } from './deducer.js';
import type { Difficulty } from './difficulty.js';
import { tellConflict } from './explain.js';
import { allTiles, type Finding, Prober, sourcesFirst } from './prober.js';
import { prove } from './prove.js';
import { Narrator, type Step } from './words.js';

/** A tile to colour next. */
export interface Hint {
  readonly status: 'hint';
  readonly tile: Tile;
  readonly color: Color;
  /** False where no open tile is forced. Then either colour can be completed, and this one is only an offer. */
  readonly forced: boolean;
  /** How far ahead the reason looks. */
  readonly difficulty: Difficulty;
  readonly message: string;
  /** The argument, where the reason takes a supposition. */
  readonly steps: Step[];
}

/** Colours that can't be completed, in a program that has a solution. */
export interface Mistake {
  readonly status: 'mistake';
  /** Coloured tiles that can't all be right. */
  readonly tiles: Tile[];
  readonly message: string;
  readonly steps: Step[];
}

export type HintResult =
  | Hint
  | Mistake
  | { readonly status: 'solved'; readonly message: string }
  | { readonly status: 'unsolvable'; readonly message: string }
  | Unknown;

/** The easiest tile to colour next and why, or the mistake. `given` is the player's partial colouring. */
export function hint(program: ProgramInput, options: SearchOptions = {}): Promise<HintResult> {
  return ask(program, options, findHint);
}

// Probing can take quadratic time. Past this much work, the solver finds a forced tile instead.
const BASE_WORK = 2_000_000;
const WORK_PER_TILE = 8;

/** Throws `GaveUp`. */
export async function findHint(problem: Problem, backend: Backend): Promise<Exclude<HintResult, Unknown>> {
  const { program, givens } = problem;
  const found = await findModel(problem, backend);
  if (isRefutation(found)) {
    if (givens && !isRefutation(await findModel({ program }, backend))) return findMistake(problem, found, backend);
    return { status: 'unsolvable', message: 'The program has no solution, however it is coloured.' };
  }
  const solution = (await coloringOf(problem, found, backend.budget)).cells;
  if (backend.budget.due) await backend.budget.pause('reasoning');
  const deducer = deducerFor(problem);
  if (deducer.length === solution.length)
    return { status: 'solved', message: 'Every tile is coloured, and every rule holds.' };
  const narrator = new Narrator(program);
  const inference = directInference(deducer);
  if (inference) return hintAt(program, inference, { message: narrator.inference(inference).text });
  deducer.propagate();
  const tiles = sourcesFirst(deducer, allTiles(deducer));
  const workLimit = deducer.work + BASE_WORK + WORK_PER_TILE * tiles.length;
  const finding =
    (await new Prober(deducer, backend.budget).easiest({ tiles, solution, workLimit })) ??
    (await forcedBySearch(problem, tiles, backend));
  if (!finding) return freeChoice(deducer, tiles, solution);
  const { lemma, difficulty } = finding;
  const [right, wrong] = [COLOR_NAMES[lemma.color], COLOR_NAMES[lemma.color ^ 1]];
  const message = `${capitalized(narrator.place(lemma.tile))} must be ${right}: ${wrong} there leads to a contradiction.`;
  return hintAt(program, lemma, { difficulty, message, steps: narrator.lemma(lemma) });
}

function hintAt(program: Grid, { tile, color }: Fact, reason: Partial<Hint> & Pick<Hint, 'message'>): Hint {
  const { forced = true, difficulty = 'easy', message, steps = [] } = reason;
  return { status: 'hint', tile: tileAt(program, tile), color: COLOR_NAMES[color], forced, difficulty, message, steps };
}

function deducerFor({ program, givens }: Problem): Deducer {
  const deducer = Deducer.of(program);
  givens?.cells.forEach((color, tile) => {
    if (color !== UNDECIDED) deducer.assign(tile, color);
  });
  return deducer;
}

/** A tile that one rule settles. A wire is easier to see than a gate. */
function directInference(deducer: Deducer): Inference | undefined {
  const known = deducer.length;
  for (const wires of known === 0 ? [] : [true, false]) {
    for (let rule = 0; rule < deducer.colors.length; rule++) {
      if (deducer.isWire(rule) === wires) deducer.apply(rule);
      if (deducer.length > known) return inferenceOf(deducer, deducer.trail[known], () => false);
    }
  }
  return undefined;
}

/** A tile that is forced although no single supposition shows it, with a case analysis for its reason. */
async function forcedBySearch(problem: Problem, tiles: Int32Array, backend: Backend): Promise<Finding | undefined> {
  const { program, givens } = problem;
  const forced = await findForced(problem, backend);
  const cells = givens?.cells.slice() ?? new Uint8Array(tiles.length).fill(UNDECIDED);
  const tile = tiles.find((candidate) => forced?.cells[candidate] !== cells[candidate]);
  if (!forced || tile === undefined) return undefined;
  const color = forced.cells[tile];
  cells[tile] = color ^ 1;
  const supposed = { program, givens: { ...forced, cells } };
  const found = await findModel(supposed, backend);
  if (!isRefutation(found)) throw new Error('a bug in Gridwright: a forced tile can have either colour');
  const conflict = await conflictOf(supposed, found, backend);
  const lemma: Lemma = {
    tile,
    color,
    refutation: await prove(program, conflict.entities, conflict.givens, backend.budget),
  };
  return { lemma, difficulty: 'hard' };
}

/** Offers an empty tile if there is one, since most follows from that. */
function freeChoice(deducer: Deducer, tiles: Int32Array, solution: Uint8Array): Hint {
  const { program } = deducer;
  const open = tiles.filter((tile) => deducer.isOpen(tile));
  const tile = open.find((candidate) => program.cells[candidate] === EMPTY) ?? open[0];
  const offer = `${COLOR_NAMES[solution[tile]]} at ${new Narrator(program).place(tile)}`;
  const message = `Nothing is forced: each open tile can still have either colour. Choose one, such as ${offer}.`;
  return hintAt(program, { tile, color: solution[tile] }, { forced: false, message });
}

async function findMistake(problem: Problem, refutation: Refutation, backend: Backend): Promise<Mistake> {
  const { program } = problem;
  const broken = brokenRule(deducerFor(problem));
  if (broken) return broken;
  const conflict = await conflictOf(problem, refutation, backend);
  const { summary, steps } = await tellConflict(program, conflict, backend.budget);
  const tiles = conflict.givens.map(({ tile }) => tileAt(program, tile));
  const blame =
    tiles.length === 1 ? 'This tile is wrong' : `At least one of these ${counted(tiles.length, 'tile')} is wrong`;
  return { status: 'mistake', tiles, message: `${blame}. ${summary}`, steps };
}

/** The plainest mistake: a rule that the colours break as they stand. */
function brokenRule(deducer: Deducer): Mistake | undefined {
  const { program, length: known } = deducer;
  for (let rule = 0; rule < program.cells.length; rule++) {
    deducer.undoTo(known);
    if (deducer.apply(rule)) continue;
    const tiles = [...argueClash(deducer, known).restsOn].sort((a, b) => a - b).map((tile) => tileAt(program, tile));
    return { status: 'mistake', tiles, message: `A rule is broken: ${ruleOf(program, rule).message}.`, steps: [] };
  }
  return undefined;
}
