import type { Budget } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { verified } from '../coloring.js';
import { ENTITIES, type EntityKind } from '../entities.js';
import type { Problem } from '../problem.js';
import { BLUE } from '../program.js';
import type { Deducer } from '../reason/deducer.js';
import { type Grade, grade } from '../reason/grade.js';
import { Prober } from '../reason/prober.js';
import type { Backend } from '../sat/backend.js';
import { findColoring } from '../solve/index.js';
import { climb, drawRing, isTooPlain } from './cramped.js';
import { grow } from './grow.js';
import type { Plan } from './plan.js';
import { isStrip } from './room.js';

export interface Puzzle {
  readonly grid: Grid;
  readonly answer: Grid | null;
}

export async function trySolvable(plan: Plan, budget: Budget): Promise<Puzzle | undefined> {
  const grid = plan.plant();
  return isVaried(grid, plan) ? { grid, answer: await budget.run(verified(problemOf(grid), plan.colors)) } : undefined;
}

/** Makes a program, and keeps it if reasoning from a blank grid grades it as wanted or, unless `exactly`, easier. */
export async function tryGraded(
  plan: Plan,
  wanted: Grade,
  exactly: boolean,
  backend: Backend,
): Promise<Puzzle | undefined> {
  const { budget } = backend;
  const deducer = await make(plan, wanted, budget);
  if (!deducer || !isVaried(deducer.program, plan)) return undefined;
  const grid = deducer.program;
  const graded = await grade(new Prober(deducer, budget));
  if (graded?.outcome !== wanted.outcome || (exactly && graded.difficulty !== wanted.difficulty)) return undefined;
  if (graded.outcome === 'unique') return { grid, answer: await budget.run(verified(problemOf(grid), deducer.colors)) };
  if (isTooPlain(grid)) return undefined;
  if (await findColoring(problemOf(grid), backend))
    throw new Error('a bug in Gridwright: a program that was reasoned to be unsolvable has a solution');
  return { grid, answer: null };
}

/** Up to so many tiles, climbing reaches a grade sooner than growing does. */
const MOST_TILES_CLIMBED = { unique: 16, unsolvable: 11 };

async function make(plan: Plan, wanted: Grade, budget: Budget): Promise<Deducer | undefined> {
  if (isStrip(plan.size) && wanted.difficulty !== 'easy') return drawRing(plan, wanted.difficulty);
  const isCramped = plan.colors.length <= MOST_TILES_CLIMBED[wanted.outcome];
  return isCramped ? climb(plan, wanted, budget) : grow(plan, wanted, budget);
}

function problemOf(grid: Grid): Problem {
  return { program: { ...grid, labels: new Map() } };
}

const LEAST_VARIED_SIDE = 6;
const KINDS: readonly EntityKind[] = ['copy', 'jump', 'not', 'and', 'or'];

/** From 6x6 up, each kind of entity must have a twentieth of the tiles, and each colour a third. */
function isVaried({ width, height, cells }: Grid, { colors }: Plan): boolean {
  if (Math.min(width, height) < LEAST_VARIED_SIDE) return true;
  const uses = new Array<number>(ENTITIES.length).fill(0);
  let blue = 0;
  for (let tile = 0; tile < cells.length; tile++) {
    uses[cells[tile]]++;
    if (colors[tile] === BLUE) blue++;
  }
  const usesOf = (kind: EntityKind): number =>
    uses.reduce((sum, count, entity) => (ENTITIES[entity].kind === kind ? sum + count : sum), 0);
  const rarerColor = Math.min(blue, cells.length - blue);
  return 3 * rarerColor >= cells.length && KINDS.every((kind) => 20 * usesOf(kind) >= cells.length);
}
