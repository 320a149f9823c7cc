import type { Grid, GridInput } from '../grid/grid.js';
import { type Line, lineOf } from './moves.js';
import { describeWitness, solveGrid, type Unsolvable } from './solve.js';
import { parse } from './syntax.js';

/** `remaining` is the length of the shortest solution, the hinted move included. */
export type Hint = { readonly message: string } & (
  | ({ readonly status: 'hint'; readonly move: number; readonly remaining: number } & Line)
  | { readonly status: 'solved'; readonly remaining: 0 }
  | Unsolvable
);

/** The next move of a shortest solution. */
export function hint(grid: GridInput): Hint {
  return hintFor(parse(grid));
}

export function hintFor(grid: Grid): Hint {
  const result = solveGrid(grid);
  if (result.status === 'unsolvable') {
    return { ...result, message: `there is no solution: ${describeWitness(result.witness)}` };
  }
  const remaining = result.moves.length;
  if (remaining === 0) return { status: 'solved', remaining, message: 'the grid is solved' };
  const move = result.moves[0];
  const { line, index } = lineOf(grid, move);
  const outlook = remaining === 1 ? 'that solves the grid' : `${remaining - 1} more will solve the grid`;
  const message = `invert ${line === 'row' ? 'row' : 'column'} ${index} (move ${move}); ${outlook}`;
  return { status: 'hint', move, line, index, remaining, message };
}
