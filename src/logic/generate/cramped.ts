// Ways to make a program of some grade where the size leaves no room to grow one.

import type { Budget } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { traceCircuit } from '../circuit/trace.js';
import { ENTITIES, INPUT_COLS, INPUT_COUNT, INPUT_ROWS } from '../entities.js';
import { Deducer } from '../reason/deducer.js';
import { DIFFICULTIES, type Difficulty } from '../reason/difficulty.js';
import { type Grade, grade } from '../reason/grade.js';
import { Prober } from '../reason/prober.js';
import { LOOP_GATES } from './loop.js';
import type { Plan } from './plan.js';

const MOST_CHANGES = 2000;

/** Changes a random program one tile at a time, and keeps each change that takes it no further from the grade. */
export async function climb({ size, colors, random, pool }: Plan, wanted: Grade, budget: Budget): Promise<Deducer> {
  const draw = (): number => (pool.length > 0 ? random.pick(pool) : random.below(ENTITIES.length));
  const deducer = Deducer.of({ ...size, cells: colors.map(draw) });
  const prober = new Prober(deducer, budget);
  let best = Infinity;
  for (let changes = 0; best > 0 && changes < MOST_CHANGES; changes++) {
    const tile = random.below(colors.length);
    const before = deducer.program.cells[tile];
    deducer.place(tile, draw());
    const distance = isTooPlain(deducer.program) ? Infinity : distanceBetween(await grade(prober), wanted);
    if (distance <= best) best = distance;
    else deducer.place(tile, before);
  }
  return deducer;
}

function distanceBetween(graded: Grade | undefined, wanted: Grade): number {
  if (graded?.outcome !== wanted.outcome) return Infinity;
  return Math.abs(DIFFICULTIES.indexOf(graded.difficulty) - DIFFICULTIES.indexOf(wanted.difficulty));
}

/** An odd loop of wire, such as a T above a v, is no puzzle. But a lone tile has nothing better. */
export function isTooPlain(program: Grid): boolean {
  return program.cells.length > 1 && 'oddLoop' in traceCircuit(program);
}

/** On a strip one tile across, no wire can jump a pair of gates. So a loop with many goes all the way round. */
export function drawRing({ size, colors, random, pool }: Plan, difficulty: Difficulty): Deducer {
  const heading = random.pick([-1, 1]);
  const wires = pool.filter(
    (entity) => INPUT_COUNT[entity] === 1 && heading * (INPUT_ROWS[entity] + INPUT_COLS[entity]) > 0,
  );
  const cells = colors.map(() => random.pick(wires));
  const gate = random.pick(pool.filter((entity) => INPUT_COUNT[entity] === 2));
  const start = random.below(cells.length);
  for (let count = random.pick(LOOP_GATES[difficulty]); count > 0; count--)
    cells[(start + count) % cells.length] = gate;
  return Deducer.of({ ...size, cells });
}
