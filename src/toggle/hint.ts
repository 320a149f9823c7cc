import type { Grid, GridInput } from '../grid/grid.js';
import { lineOf, type MoveLine } from './moves.js';
import { describeWitness, solveGrid, type Witnessed } from './solve.js';
import { parse } from './syntax.js';

/** `remaining` is the length of the shortest solution, the hinted move included. */
export type ToggleHint = { readonly message: string } & (
  | ({ readonly status: 'hint'; readonly move: number; readonly remaining: number } & MoveLine)
  | { readonly status: 'solved'; readonly remaining: 0 }
  | Witnessed
);

/** The next move of a shortest solution. */
export function hint(grid: GridInput): ToggleHint {
  return hintFor(parse(grid));
}

export function hintFor(grid: Grid): ToggleHint {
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
