import { Budget, orUnknown, RUN_OPTIONS, type RunOptions } from '../grid/budget.js';
import type { Grid, GridInput } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { exactFlips, LONGEST_EXACT_SIDE } from './exact.js';
import { type ListMoves, shortestMoves, toArray } from './moves.js';
import { LocalSearch } from './search.js';
import { edgeFlips, findWitness } from './solve.js';
import { parse } from './syntax.js';

export interface Best<List = number[]> {
  readonly moves: List;
  /** How many zeros the moves leave. */
  readonly zeros: number;
  /** Whether it is proved that no moves leave fewer. */
  readonly optimal: boolean;
}

/** A search without a time limit makes so many visits to a cell: about a second's worth, and a few passes more. */
const FIXED_WORK = 2e8;
const WORK_PER_CELL = 8;
/** How often each cell is visited for an answer to fall back on, should the exact method be stopped: one descent. */
const FALLBACK_WORK_PER_CELL = 4;

/**
 * The moves that leave the fewest zeros. If the grid is solvable or its shorter side is at most 26, that is exact, and
 * they are the shortest such moves. A larger one is searched until the time limit, or without one for a fixed amount of work. A call that is stopped
 * gives the best moves so far.
 */
export async function best(grid: GridInput, options: RunOptions = {}): Promise<Best> {
  const budget = new Budget(checkOptions(options, RUN_OPTIONS));
  return spellBest(await bestFor(parse(grid), budget, Number.isFinite(options.timeoutMs)), toArray);
}

export function spellBest<List>(result: Best<Int32Array>, list: ListMoves<List>): Best<List> {
  return { ...result, moves: list(result.moves) };
}

export async function bestFor(grid: Grid, budget: Budget, hasTimeLimit: boolean): Promise<Best<Int32Array>> {
  if (!findWitness(grid)) return resultOf(grid, edgeFlips(grid), true);
  const tiles = grid.cells.length;
  if (Math.min(grid.width, grid.height) > LONGEST_EXACT_SIDE) {
    const work = hasTimeLimit ? Infinity : FIXED_WORK + WORK_PER_CELL * tiles;
    return resultOf(grid, await searchLocally(grid, budget, work), false);
  }
  const fallback = await searchLocally(grid, budget, FALLBACK_WORK_PER_CELL * tiles);
  const exact = await orUnknown(budget, () => budget.run(exactFlips(grid)));
  return exact instanceof Uint8Array ? resultOf(grid, exact, true) : resultOf(grid, fallback, false);
}

async function searchLocally(grid: Grid, budget: Budget, work: number): Promise<Uint8Array> {
  const search = new LocalSearch(grid, work);
  const slices = search.run();
  // Even a call with no time at all gets one slice of work.
  slices.next();
  await orUnknown(budget, async () => {
    for (; search.work < work; slices.next()) {
      if (budget.due) await budget.pause('searching', work === Infinity ? undefined : search.work / work);
    }
  });
  return search.bestFlips;
}

function resultOf({ width, height, cells }: Grid, flips: Uint8Array, optimal: boolean): Best<Int32Array> {
  let ones = 0;
  for (let row = 0, index = 0; row < height; row++) {
    for (let col = 0; col < width; col++) ones += cells[index++] ^ flips[row] ^ flips[height + col];
  }
  return { moves: shortestMoves(flips), zeros: cells.length - ones, optimal };
}
