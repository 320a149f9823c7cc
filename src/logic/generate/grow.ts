import type { Budget } from '../../grid/budget.js';
import type { Random } from '../../grid/random.js';
import type { Deducer } from '../reason/deducer.js';
import { DIFFICULTIES, type Difficulty } from '../reason/difficulty.js';
import type { Grade } from '../reason/grade.js';
import { allTiles } from '../reason/prober.js';
import { Grower } from './grower.js';
import { LOOP_GATES } from './loop.js';
import type { Plan } from './plan.js';

const TRIES_PER_LOOP = 20;
const TILES_PER_LOCK = 40;
/** Knots are the ways into a puzzle, so a harder one has fewer. */
const TILES_PER_KNOT_TRIED: Readonly<Record<Difficulty, number>> = { easy: 8, medium: 24, hard: 32 };
/** One loop in so many may be easier than the puzzle. */
const EASIER_ONE_IN = 4;
/** Nobody colours a larger grid by hand, so there no time is spent on pacing the play. */
const MOST_TILES_PACED = 2500;

/**
 * Grows a program in linear time, and returns the deducer that holds it. Knots force the first tiles, locks force
 * more, and the rest hangs on those, so that the plan is the only solution. A noose then takes that away too. Chance
 * may leave a short cut, so the program is at most as hard as was asked.
 */
export async function grow(plan: Plan, { outcome, difficulty }: Grade, budget: Budget): Promise<Deducer | undefined> {
  const { random } = plan;
  const tileCount = plan.colors.length;
  const grower = new Grower(plan);
  const paced = tileCount <= MOST_TILES_PACED;
  const levels = DIFFICULTIES.slice(0, DIFFICULTIES.indexOf(difficulty) + 1);
  const gatesFor = (level: Difficulty): number => random.pick(LOOP_GATES[level]);
  const usualGates = (): number => gatesFor(random.below(EASIER_ONE_IN) === 0 ? random.pick(levels) : difficulty);

  if (outcome === 'unsolvable' && !persist(() => grower.reserveNoose(gatesFor(difficulty)))) return undefined;
  for (let tile = random.below(TILES_PER_LOCK); tile < tileCount; tile += TILES_PER_LOCK) {
    if (budget.due) await budget.pause('placing locks', tile / tileCount);
    const gates = usualGates();
    persist(() => grower.reserveLock(gates), paced ? TRIES_PER_LOOP : 1);
  }
  if (!persist(() => grower.tieKnot(gatesFor(random.pick(levels))))) return undefined;
  for (let tile = 0; tile < tileCount; tile += TILES_PER_KNOT_TRIED[difficulty]) {
    if (budget.due) await budget.pause('tying knots', tile / tileCount);
    grower.tieKnot(usualGates());
  }
  if (!(await attachAll(grower, random, !paced || difficulty === 'easy', budget))) return undefined;
  grower.finish();
  return grower.deducer;
}

function persist(attempt: () => boolean, tries = TRIES_PER_LOOP): boolean {
  for (let tried = 0; tried < tries; tried++) if (attempt()) return true;
  return false;
}

// After so many rounds without progress, all growth is eager; then the locks that still wait are given up; and then
// it is clear that a noose has cut some tiles off.
const IDLE_ROUNDS_TO_HURRY = 10;
const IDLE_ROUNDS_TO_ABANDON = 20;
const IDLE_ROUNDS_TO_FAIL = 80;
const TILES_PER_BATCH = 8192;

async function attachAll(grower: Grower, random: Random, eagerly: boolean, budget: Budget): Promise<boolean> {
  const loose = allTiles(grower.deducer);
  // In reading order, signals would all flow one way. Shuffling by batches keeps a large grid in the cache.
  for (let at = 0; at < loose.length; at += TILES_PER_BATCH) random.shuffle(loose.subarray(at, at + TILES_PER_BATCH));
  for (let left = loose.length, idleRounds = 0; left > 0; ) {
    let kept = 0;
    for (let at = 0; at < left; at++) {
      if (at % TILES_PER_BATCH === 0 && budget.due) await budget.pause('growing', 1 - left / loose.length);
      if (!grower.attach(loose[at], eagerly || idleRounds >= IDLE_ROUNDS_TO_HURRY)) loose[kept++] = loose[at];
    }
    grower.layWaiting();
    idleRounds = kept === left ? idleRounds + 1 : 0;
    if (idleRounds === IDLE_ROUNDS_TO_ABANDON) grower.abandonLocks();
    if (idleRounds === IDLE_ROUNDS_TO_FAIL) return false;
    left = kept;
  }
  return true;
}
