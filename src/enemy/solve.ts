import { type GridInput, type Tile, tileAt } from '../grid/grid.js';
import { findBits } from '../grid/words.js';
import { type Board, ENEMY, stepsBetween, type WrapOrIndex, wrapOf } from './board.js';
import { readBoard } from './syntax.js';

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Nearest {
  /** The fewest steps from the player to an enemy, or 0 where there is none. */
  readonly distance: number;
  /** Of equally near enemies, the first in reading order. */
  readonly enemy: Tile | null;
}

export interface EnemySolveResult extends Nearest {
  readonly path: Direction[];
}

/** A straight stretch of a path. */
export interface Leg {
  readonly direction: Direction;
  readonly steps: number;
}

/** The nearest enemy, how far it is, and a shortest path to it: first along the row, then along the column. */
export function solve(input: GridInput, options: WrapOrIndex = {}): EnemySolveResult {
  const wrap = wrapOf(options);
  return solveBoard(readBoard(input), wrap);
}

export function solveBoard(board: Board, wrap: boolean): EnemySolveResult {
  const nearest = findNearest(board, wrap);
  return { ...nearest, path: pathOf(legsTo(board, nearest.enemy, wrap)) };
}

function pathOf(legs: readonly Leg[]): Direction[] {
  const path: Direction[] = [];
  for (const { direction, steps } of legs) for (let step = 0; step < steps; step++) path.push(direction);
  return path;
}

/** The challenge's function: the distance alone. */
export function closestEnemy(board: GridInput, options: WrapOrIndex = {}): number {
  return findNearest(readBoard(board), wrapOf(options)).distance;
}

/** Nothing blocks a step, so a distance is that between the rows plus that between the columns. */
export function findNearest(board: Board, wrap: boolean): Nearest {
  const { width, height, cells, player } = board;
  let least = width + height;
  let nearest = -1;
  for (let first = findBits(cells, ENEMY); first >= 0; ) {
    const row = Math.floor(first / width);
    const start = row * width;
    const rowSteps = stepsBetween(player.row, row, height, wrap);
    for (let index = first; index < start + width && rowSteps < least; index++) {
      if (cells[index] !== ENEMY) continue;
      const distance = rowSteps + stepsBetween(player.col, index - start, width, wrap);
      if (distance >= least) continue;
      least = distance;
      nearest = index;
    }
    first = findBits(cells, ENEMY, start + width);
  }
  return nearest < 0 ? { distance: 0, enemy: null } : { distance: least, enemy: tileAt(board, nearest) };
}

/** The path to an enemy in at most two legs. It crosses an edge only where that is shorter. */
export function legsTo({ width, height, player }: Board, enemy: Tile | null, wrap: boolean): Leg[] {
  if (!enemy) return [];
  const leg = (from: number, to: number, length: number, back: Direction, forth: Direction): Leg => {
    const steps = stepsBetween(from, to, length, wrap);
    const isDirect = steps === Math.abs(to - from);
    return { direction: to > from === isDirect ? forth : back, steps };
  };
  const legs = [leg(player.col, enemy.col, width, 'left', 'right'), leg(player.row, enemy.row, height, 'up', 'down')];
  return legs.filter(({ steps }) => steps > 0);
}

/** Such as "1 left, then 2 down". */
export function describeLegs(legs: readonly Leg[]): string {
  return legs.map(({ direction, steps }) => `${steps} ${direction}`).join(', then ');
}
