import { describeTile, type Grid, type GridInput, type Tile, tileAt } from '../grid/grid.js';
import { applyFlips, flipsOf, type Moves, requireMoves, shortestMoves } from './moves.js';
import { findWitness } from './solve.js';
import { parse } from './syntax.js';

/** A wrong answer comes with the first tile that it leaves at 0, if it has moves. */
export type ToggleVerdict =
  | { readonly valid: true; readonly shortest: boolean }
  | { readonly valid: false; readonly message: string; readonly tile?: Tile };

/** Checks moves, in any order and of any length, or with null the claim that there is no solution. */
export function check(input: GridInput, moves: Moves | null): ToggleVerdict {
  const grid = parse(input);
  return checkMoves(grid, moves === null ? null : requireMoves(grid, moves));
}

export function checkMoves(grid: Grid, moves: Moves | null): ToggleVerdict {
  if (moves === null) {
    if (findWitness(grid)) return { valid: true, shortest: true };
    return { valid: false, message: 'the answer says that there is no solution, but there is one' };
  }
  const flips = flipsOf(grid, moves);
  const { cells } = applyFlips(grid, flips);
  const first = cells.indexOf(0);
  if (first < 0) return { valid: true, shortest: moves.length === shortestMoves(flips).length };

  let zeros = 0;
  for (let index = first; index < cells.length; index++) zeros += 1 - cells[index];
  const tile = tileAt(grid, first);
  const left = zeros === 1 ? 'a zero' : `${zeros} zeros, the first`;
  return { valid: false, message: `the moves leave ${left} at ${describeTile(tile)}`, tile };
}
