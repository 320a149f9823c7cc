import { requireBoolean, requireChoice, requireOptions } from '../../grid/arguments.js';
import { Budget, orUnknown, RUN_OPTIONS, type RunOptions, type Unknown } from '../../grid/budget.js';
import type { Size } from '../../grid/grid.js';
import { requireSize } from '../../grid/limits.js';
import { checkOptions } from '../../grid/options.js';
import { impossible, randomFrom } from '../../grid/sample.js';
import { rowsOf, type Spell } from '../../grid/write.js';
import { SYMBOLS } from '../entities.js';
import { COLOR_SYMBOLS } from '../program.js';
import { DIFFICULTIES, type Difficulty } from '../reason/difficulty.js';
import type { Grade } from '../reason/grade.js';
import { type Backend, createBackend } from '../sat/backend.js';
import { type Puzzle, tryGraded, trySolvable } from './attempt.js';
import { Plan } from './plan.js';
import { hasRoom, isStrip, requireRoom } from './room.js';

/** What a generated program must be like. */
export interface Request extends Size {
  readonly seed: number | string;
  /** Exactly one solution. */
  readonly unique?: boolean;
  readonly unsolvable?: boolean;
  /** The hardest hint on the way to the solution or the contradiction. A solvable program is then unique too. */
  readonly difficulty?: Difficulty;
}

export interface GenerateOptions extends Request, RunOptions {}

export interface Generated<Rows = string[]> {
  readonly status: 'solved' | 'unsolvable';
  readonly grid: Rows;
  /** A solution, as rows of `R` and `B`, or null where there is none. */
  readonly answer: Rows | null;
}

export type GenerateResult = Generated | Unknown;

/** A random program with its checked answer. A request that can't be met throws the code `impossible`. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  checkOptions(options, ['width', 'height', 'seed', 'unique', 'unsolvable', 'difficulty', ...RUN_OPTIONS]);
  const backend = createBackend(new Budget(options));
  const attempt = readRequest(options);
  return orUnknown(backend.budget, async () => toGenerated(await repeat(attempt, backend), rowsOf));
}

export function toGenerated<Rows>({ grid, answer }: Puzzle, spell: Spell<Rows>): Generated<Rows> {
  const status = answer ? 'solved' : 'unsolvable';
  return { status, grid: spell(grid, SYMBOLS), answer: answer && spell(answer, COLOR_SYMBOLS) };
}

/** Throws `GaveUp`. */
export async function generatePuzzle(request: Request, backend: Backend): Promise<Puzzle> {
  return repeat(readRequest(request), backend);
}

/** One try at a request. `requireRoom` lets through only those where each try has a fair chance. */
type Attempt = (backend: Backend) => Promise<Puzzle | undefined>;

function readRequest(request: Request): Attempt {
  const size = requireSize(requireOptions(request));
  const { seed, unique = false, unsolvable = false, difficulty } = request;
  const random = randomFrom(seed);
  requireBoolean('unique', unique);
  requireBoolean('unsolvable', unsolvable);
  if (difficulty !== undefined) requireChoice('difficulty', difficulty, DIFFICULTIES);
  if (unique && unsolvable) throw impossible('unique', 'a program cannot be both unique and unsolvable');
  if (!unique && !unsolvable && !difficulty) return ({ budget }) => trySolvable(new Plan(size, random), budget);
  const outcome = unsolvable ? 'unsolvable' : 'unique';
  const wanted: Grade = { outcome, difficulty: difficulty ?? usualDifficulty(size, outcome) };
  requireRoom(size, wanted);
  const exactly = unsolvable || difficulty !== undefined;
  return (backend) => tryGraded(new Plan(size, random), wanted, exactly, backend);
}

/** Medium, except where there is no room for it, and on a strip, where easy programs are the more varied. */
function usualDifficulty(size: Size, outcome: Grade['outcome']): Difficulty {
  return !isStrip(size) && hasRoom(size, { outcome, difficulty: 'medium' }) ? 'medium' : 'easy';
}

async function repeat(attempt: Attempt, backend: Backend): Promise<Puzzle> {
  const { budget } = backend;
  for (;;) {
    const puzzle = await attempt(backend);
    if (puzzle) return puzzle;
    if (budget.due) await budget.pause('generating');
  }
}
