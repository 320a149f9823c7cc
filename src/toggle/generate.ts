import { requireBoolean, requireInteger } from '../grid/arguments.js';
import type { Unknown } from '../grid/budget.js';
import { binomial, chooseFlags } from '../grid/choose.js';
import { describeSize, type Grid, type Size } from '../grid/grid.js';
import { requireSize } from '../grid/limits.js';
import { checkOptions } from '../grid/options.js';
import type { Random } from '../grid/random.js';
import { impossible, randomFrom, tossCoins } from '../grid/sample.js';
import { collect, type PuzzleSet, type Recipe, SET_OPTIONS, type SetOptions } from '../grid/series.js';
import { finish, inSteps, type Steps } from '../grid/steps.js';
import { rowsOf, type Spell } from '../grid/write.js';
import { gridSolvedBy, type ListMoves, shortestMoves, toArray } from './moves.js';
import { findWitness } from './solve.js';
import { SYMBOLS } from './syntax.js';
import { twinsFor } from './twin.js';

/** What a generated grid must be like. */
export interface ToggleRequest extends Size {
  /** The length of the shortest solution. */
  readonly length?: number;
  readonly unsolvable?: boolean;
  /** Unsolvable half of the time, and alike either way in its counts of zeros and of neighbouring pairs. */
  readonly mixed?: boolean;
  /** Never the grid that is solved already. */
  readonly skipSolved?: boolean;
}

export interface ToggleGenerateOptions extends ToggleRequest {
  readonly seed: number | string;
}

export interface ToggleSetOptions extends ToggleRequest, SetOptions {}

export interface GeneratedToggle<Rows = string[], List = number[]> {
  readonly grid: Rows;
  /** The shortest moves, or null for an unsolvable grid. */
  readonly answer: List | null;
}

type FlatToggle = GeneratedToggle<Grid, Int32Array>;

const OPTIONS = ['width', 'height', 'seed', 'length', 'unsolvable', 'mixed', 'skipSolved'] as const;

/** A puzzle, drawn uniformly from all that meet the request: by default, from all solvable grids of the size. */
export function generate(options: ToggleGenerateOptions): GeneratedToggle {
  const request = readRequest(checkOptions(options, OPTIONS));
  return recordOf(finish(drawPuzzle(request, randomFrom(options.seed))), rowsOf, toArray);
}

/** `count` puzzles from one seed, as `generate --count` makes them. */
export async function generateSet(options: ToggleSetOptions): Promise<PuzzleSet<GeneratedToggle> | Unknown> {
  const recipe = recipeFor(checkOptions(options, [...OPTIONS, ...SET_OPTIONS]));
  return collect(recipe, options, (made) => recordOf(made, rowsOf, toArray));
}

export function recordOf<Rows, List>(
  { grid, answer }: FlatToggle,
  spell: Spell<Rows>,
  list: ListMoves<List>,
): GeneratedToggle<Rows, List> {
  return { grid: spell(grid, SYMBOLS), answer: answer && list(answer) };
}

export function recipeFor(options: ToggleRequest): Recipe<FlatToggle> {
  const request = readRequest(options);
  return {
    make: (seed, budget) => budget.run(drawPuzzle(request, randomFrom(seed))),
    variety: (enough, budget) => (request.mixed ? budget.run(countMixed(request, enough)) : countGrids(request)),
    // Two small grids can have the same twin.
    exact: !request.mixed,
    mixed: request.mixed,
    // Whoever asks for no moves has asked for the solved grid.
    isSolved: ({ answer }) => answer?.length === 0 && request.length !== 0,
  };
}

function readRequest(options: ToggleRequest): ToggleRequest {
  const size = requireSize(options);
  const { length, unsolvable = false, mixed = false, skipSolved = false } = options;
  for (const [name, value] of Object.entries({ unsolvable, mixed, skipSolved })) requireBoolean(name, value);
  if (length !== undefined) requireInteger('length', length, 0);
  if (unsolvable && mixed) throw impossible('mixed', 'the grids cannot be both mixed and all unsolvable');
  if (unsolvable || mixed) {
    if (length !== undefined) throw impossible('length', 'an unsolvable grid has no solution of any length');
    const message = `every ${describeSize(size)} grid can be solved: an unsolvable one is at least 2x2`;
    if (size.width === 1 || size.height === 1) throw impossible(mixed ? 'mixed' : 'unsolvable', message);
  }
  const most = (size.height + size.width) >> 1;
  if (length !== undefined && length > most) {
    throw impossible('length', `no ${describeSize(size)} grid needs ${length} moves: the most is ${most}`);
  }
  if (length === 0 && skipSolved) throw impossible('length', 'a grid that needs no moves is solved already');
  return { ...size, length, unsolvable, mixed, skipSolved };
}

function* drawPuzzle(request: ToggleRequest, random: Random): Steps<FlatToggle> {
  const { width, height, length, unsolvable, mixed, skipSolved } = request;
  // At least half of all grids are unsolvable.
  while (unsolvable) {
    const grid = { width, height, cells: tossCoins(random, width * height) };
    if (findWitness(grid)) return { grid, answer: null };
  }
  // The kind is drawn first, so that drawing again favours neither.
  const isTwin = mixed && random.below(2) === 1;
  for (;;) {
    // Each solvable grid comes of exactly two sets of flips, so uniform flips give uniform grids.
    const lines = height + width;
    const flips = length === undefined ? tossCoins(random, lines) : yield* chooseFlags(random, lines, length);
    yield { stage: 'generating' };
    const answer = shortestMoves(flips);
    if (answer.length === 0 && (skipSolved || mixed)) continue;
    const changes = mixed ? twinsFor(request).draw(flips, random) : [];
    // A grid without a twin would give itself away.
    if (!changes) continue;
    const grid = yield* gridSolvedBy(request, flips);
    if (!isTwin) return { grid, answer };
    for (const index of changes) grid.cells[index] ^= 1;
    return { grid, answer: null };
  }
}

/** The grids that meet a request, without the one that is solved already. */
function countGrids({ width, height, length, unsolvable }: ToggleRequest): number {
  const lines = height + width;
  if (length !== undefined) return binomial(lines, length) / (2 * length === lines ? 2 : 1);
  if (unsolvable) return 2 ** (lines - 1) * (2 ** (width * height - lines + 1) - 1);
  return 2 ** (lines - 1) - 1;
}

/** At least one solvable grid in so many has a twin. The worst size is 4x5, with 60 in 255. */
const TWINNED_ONE_IN = 5;
/** Trying every solvable grid takes about a second at this many. */
const MOST_TRIED = 2 ** 20;

/** Half of a mixed set is solvable, and those grids are the scarcer. */
function* countMixed(request: ToggleRequest, enough: number): Steps<number> {
  const solvable = countGrids(request);
  if (solvable >= TWINNED_ONE_IN * enough || solvable > MOST_TRIED) return 2 * solvable;
  const flips = new Uint8Array(request.height + request.width);
  const twins = twinsFor(request);
  let twinned = 0;
  yield* inSteps('counting grids', solvable, (from, to) => {
    for (let lines = from; lines < to; lines++) {
      for (let line = 0; line < flips.length; line++) flips[line] = ((lines + 1) >> line) & 1;
      if (twins.has(flips)) twinned++;
    }
  });
  return 2 * twinned;
}
