import { requireBoolean, requireChoice, requireOptions } from '../../grid/arguments.js';
import { Budget, orUnknown, type RunOptions, type Unknown } from '../../grid/budget.js';
import type { Size } from '../../grid/grid.js';
import { requireSize } from '../../grid/limits.js';
import { impossible, randomFrom } from '../../grid/sample.js';
import { rowsOf } from '../../grid/write.js';
import { SYMBOLS } from '../entities.js';
import { COLOR_SYMBOLS } from '../program.js';
import { DIFFICULTIES, type Difficulty } from '../reason/difficulty.js';
import type { Grade } from '../reason/grade.js';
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

export interface Generated {
  readonly status: 'solved' | 'unsolvable';
  readonly grid: string[];
  /** A solution, as rows of `R` and `B`, or null where there is none. */
  readonly answer: string[] | null;
}

export type GenerateResult = Generated | Unknown;

/** A random program with its checked answer. A request that can't be met throws the code `impossible`. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const budget = new Budget(options);
  const attempt = readRequest(options);
  return orUnknown(budget, async () => {
    const { grid, answer } = await repeat(attempt, budget);
    const status = answer ? 'solved' : 'unsolvable';
    return { status, grid: rowsOf(grid, SYMBOLS), answer: answer && rowsOf(answer, COLOR_SYMBOLS) };
  });
}

/** Throws `GaveUp`. */
export async function generatePuzzle(request: Request, budget: Budget): Promise<Puzzle> {
  return repeat(readRequest(request), budget);
}

/** One try at a request. `requireRoom` lets through only those where each try has a fair chance. */
type Attempt = (budget: Budget) => Promise<Puzzle | undefined>;

function readRequest(request: Request): Attempt {
  const size = requireSize(requireOptions(request));
  const { seed, unique = false, unsolvable = false, difficulty } = request;
  const random = randomFrom(seed);
  requireBoolean('unique', unique);
  requireBoolean('unsolvable', unsolvable);
  if (difficulty !== undefined) requireChoice('difficulty', difficulty, DIFFICULTIES);
  if (unique && unsolvable) throw impossible('unique', 'a program cannot be both unique and unsolvable');
  if (!unique && !unsolvable && !difficulty) return async () => trySolvable(new Plan(size, random));
  const outcome = unsolvable ? 'unsolvable' : 'unique';
  const wanted: Grade = { outcome, difficulty: difficulty ?? usualDifficulty(size, outcome) };
  requireRoom(size, wanted);
  const exactly = unsolvable || difficulty !== undefined;
  return (budget) => tryGraded(new Plan(size, random), wanted, exactly, budget);
}

/** Medium, except where there is no room for it, and on a strip, where easy programs are the more varied. */
function usualDifficulty(size: Size, outcome: Grade['outcome']): Difficulty {
  return !isStrip(size) && hasRoom(size, { outcome, difficulty: 'medium' }) ? 'medium' : 'easy';
}

async function repeat(attempt: Attempt, budget: Budget): Promise<Puzzle> {
  for (;;) {
    const puzzle = await attempt(budget);
    if (puzzle) return puzzle;
    if (budget.due) await budget.pause('generating');
  }
}
