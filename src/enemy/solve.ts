import { type GridInput, type Tile, tileAt } from '../grid/grid.js';
import { type Board, ENEMY, stepsBetween, type WrapOptions, wrapOf } from './board.js';
import { readBoard } from './syntax.js';

export type Direction = 'up' | 'down' | 'left' | 'right';

export interface Nearest {
  /** The fewest steps from the player to an enemy, or 0 where there is none. */
  readonly distance: number;
  /** Of equally near enemies, the first in reading order. */
  readonly enemy: Tile | null;
}

export interface SolveResult extends Nearest {
  readonly path: Direction[];
}

/** A straight stretch of a path. */
export interface Leg {
  readonly direction: Direction;
  readonly steps: number;
}

/** The nearest enemy, how far it is, and a shortest path to it: first along the row, then along the column. */
export function solve(input: GridInput, options: WrapOptions = {}): SolveResult {
  const wrap = wrapOf(options);
  const board = readBoard(input);
  const nearest = findNearest(board, wrap);
  const path: Direction[] = [];
  for (const { direction, steps } of legsTo(board, nearest.enemy, wrap)) {
    for (let step = 0; step < steps; step++) path.push(direction);
  }
  return { ...nearest, path };
}

/** The challenge's function: the distance alone. */
export function closestEnemy(board: GridInput, options: WrapOptions = {}): number {
  return findNearest(readBoard(board), wrapOf(options)).distance;
}

/** Nothing blocks a step, so a distance is that between the rows plus that between the columns. */
export function findNearest({ width, height, cells, player }: Board, wrap: boolean): Nearest {
  let least = width + height;
  let nearest = -1;
  for (let row = 0; row < height; row++) {
    const rowSteps = stepsBetween(player.row, row, height, wrap);
    if (rowSteps >= least) continue;
    const col = nearestInRow(cells, row * width, width, player.col, wrap);
    if (col < 0) continue;
    const distance = rowSteps + stepsBetween(player.col, col, width, wrap);
    if (distance >= least) continue;
    least = distance;
    nearest = row * width + col;
  }
  if (nearest < 0) return { distance: 0, enemy: null };
  return { distance: least, enemy: tileAt({ width, height }, nearest) };
}

/** The column of the enemy nearest to column `from` in the row at `start`, or -1. */
function nearestInRow(cells: Uint8Array, start: number, width: number, from: number, wrap: boolean): number {
  let least = width;
  let nearest = -1;
  for (let col = 0; col < width; col++) {
    if (cells[start + col] !== ENEMY) continue;
    const steps = stepsBetween(from, col, width, wrap);
    if (steps >= least) continue;
    least = steps;
    nearest = col;
  }
  return nearest;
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
