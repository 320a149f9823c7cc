import type { Budget } from '../../grid/budget.js';
import type { Deducer } from '../reason/deducer.js';
import { DIFFICULTIES, type Difficulty } from '../reason/difficulty.js';
import type { Grade } from '../reason/grade.js';
import { allTiles } from '../reason/prober.js';
import { Grower } from './grower.js';
import { LOOP_GATES } from './loop.js';
import type { Plan } from './plan.js';

const TRIES_PER_LOOP = 20;
const TILES_PER_LOCK = 40;
const TILES_PER_KNOT_TRIED = 8;
/** One loop in so many may be easier than the puzzle. */
const EASIER_ONE_IN = 4;
/** So many rounds without progress mean that the locks that still wait are cut off from their sides. */
const ROUNDS_LOCKS_WAIT = 8;
/** Only a noose can cut tiles off for good. So many rounds without progress mean that it has. */
const MOST_IDLE_ROUNDS = 100;
const TILES_BETWEEN_PAUSES = 1024;

/**
 * Grows a program in linear time, and returns the deducer that holds it. Knots force the first tiles, locks
 * force more, and the rest hangs on those, so that the plan is the only solution. A noose then takes that away too. Chance may have left a
 * short cut, so the program is at most as hard as was asked.
 */
export async function grow(plan: Plan, { outcome, difficulty }: Grade, budget: Budget): Promise<Deducer | undefined> {
  const { random, colors } = plan;
  const grower = new Grower(plan);
  const levels = DIFFICULTIES.slice(0, DIFFICULTIES.indexOf(difficulty) + 1);
  const gatesFor = (level: Difficulty): number => random.pick(LOOP_GATES[level]);
  const usualGates = (): number => gatesFor(random.below(EASIER_ONE_IN) === 0 ? random.pick(levels) : difficulty);
  if (outcome === 'unsolvable' && !persist(() => grower.reserveNoose(gatesFor(difficulty)))) return undefined;
  for (let tile = random.below(TILES_PER_LOCK); tile < colors.length; tile += TILES_PER_LOCK) {
    if (budget.due) await budget.pause('placing locks', tile / colors.length);
    persist(() => grower.reserveLock(usualGates()));
  }
  if (!persist(() => grower.tieKnot(usualGates()))) return undefined;
  for (let tile = 0; tile < colors.length; tile += TILES_PER_KNOT_TRIED) {
    if (tile % TILES_BETWEEN_PAUSES === 0 && budget.due) await budget.pause('tying knots', tile / colors.length);
    grower.tieKnot(usualGates());
  }
  if (!(await attachAll(grower, plan, budget))) return undefined;
  grower.finish();
  return grower.deducer;
}

function persist(attempt: () => boolean): boolean {
  for (let tries = 0; tries < TRIES_PER_LOOP; tries++) if (attempt()) return true;
  return false;
}

async function attachAll(grower: Grower, { random }: Plan, budget: Budget): Promise<boolean> {
  const loose = allTiles(grower.deducer);
  random.shuffle(loose);
  for (let left = loose.length, idleRounds = 0; left > 0; ) {
    let kept = 0;
    for (let at = 0; at < left; at++) {
      if (at % TILES_BETWEEN_PAUSES === 0 && budget.due) await budget.pause('growing', 1 - left / loose.length);
      if (!grower.attach(loose[at])) loose[kept++] = loose[at];
    }
    grower.layWaiting();
    idleRounds = kept === left ? idleRounds + 1 : 0;
    if (idleRounds === ROUNDS_LOCKS_WAIT) grower.abandonLocks();
    if (idleRounds === MOST_IDLE_ROUNDS) return false;
    left = kept;
  }
  return true;
}
