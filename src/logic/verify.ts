import type { Grid } from '../grid/grid.js';
import { EMPTY, ENTITIES, outputOf } from './entities.js';
import type { Problem } from './problem.js';
import { UNDECIDED } from './program.js';
import { FIRST_INPUT, SECOND_INPUT, Torus } from './torus.js';

/** `outputOf` at `4 * entity + 2 * first + second`. An empty tile reads itself, and so always agrees. */
const OUTPUTS = Uint8Array.from({ length: 4 * ENTITIES.length }, (_, at) => {
  const [entity, first, second] = [at >> 2, (at >> 1) & 1, at & 1];
  return entity === EMPTY ? first : outputOf(entity, first, second);
});

/** Whether a complete colouring keeps every rule. It reads the grid alone, so no mistake of the solver can sway it. */
export function keepsRules(program: Grid, colors: Uint8Array): boolean {
  const torus = new Torus(program);
  for (let row = 0; row < program.height; row++) if (!rowKeepsRules(program, torus, colors, row)) return false;
  return true;
}

function rowKeepsRules({ width, cells }: Grid, torus: Torus, colors: Uint8Array, row: number): boolean {
  let faults = 0;
  for (let col = 0, tile = row * width; col < width; col++, tile++) {
    const entity = cells[tile];
    const first = colors[torus.input(entity, tile, col, FIRST_INPUT)];
    const second = colors[torus.input(entity, tile, col, SECOND_INPUT)];
    faults |= colors[tile] ^ OUTPUTS[4 * entity + 2 * first + second];
  }
  return faults === 0;
}

function keepsGivens({ cells }: Grid, colors: Uint8Array): boolean {
  for (let tile = 0; tile < cells.length; tile++) {
    if (cells[tile] !== UNDECIDED && cells[tile] !== colors[tile]) return false;
  }
  return true;
}

/** The last step of every colouring on its way to a caller. */
export function verified({ program, givens }: Problem, colors: Uint8Array): Grid {
  if (!keepsRules(program, colors) || (givens && !keepsGivens(givens, colors))) {
    throw new Error('a bug in Gridwright: the solver made a colouring that breaks a rule');
  }
  return { width: program.width, height: program.height, cells: colors };
}
