import { GridwrightError, type Witness } from '../grid/error.js';
import type { Grid, GridInput } from '../grid/grid.js';
import { shortestMoves, toArray } from './moves.js';
import { parse } from './syntax.js';

export interface Unsolvable {
  readonly status: 'unsolvable';
  readonly witness: Witness;
}

export type SolveResult<List = number[]> = { readonly status: 'solved'; readonly moves: List } | Unsolvable;

/** The shortest list of moves that turns every cell to 1, ascending, or the proof that there is none. */
export function solve(grid: GridInput): SolveResult {
  const result = solveGrid(parse(grid));
  return result.status === 'solved' ? { status: 'solved', moves: toArray(result.moves) } : result;
}

/** The kata's function: the moves of `solve`. Where there are none, it throws an error that carries the witness. */
export function findSolution(grid: GridInput): number[] {
  const result = solve(grid);
  if (result.status === 'solved') return result.moves;
  const { witness } = result;
  throw new GridwrightError('unsolvable', `there is no solution: ${describeWitness(witness)}`, { witness });
}

export function describeWitness({ rows, cols }: Witness): string {
  const crossings = `rows ${rows.join(' and ')} cross columns ${cols.join(' and ')}`;
  return `${crossings} in an odd number of zeros, and every move keeps that number odd`;
}

export function solveGrid(grid: Grid): SolveResult<Int32Array> {
  const witness = findWitness(grid);
  return witness ? { status: 'unsolvable', witness } : { status: 'solved', moves: shortestMoves(edgeFlips(grid)) };
}

/** A grid can be solved exactly when each row equals row 0 or its inverse. */
export function findWitness({ width, height, cells }: Grid): Witness | undefined {
  if (width === 1) return undefined;
  for (let row = 1; row < height; row++) {
    const col = firstMismatch(cells, row * width, width);
    if (col > 0) return { rows: [0, row], cols: [0, col] };
  }
  return undefined;
}

/** The first column where the row at `start` departs from row 0, or from its inverse if it starts so; else -1. */
function firstMismatch(cells: Uint8Array, start: number, width: number): number {
  const inverted = cells[start] ^ cells[0];
  for (let col = 1; col < width; col++) if ((cells[start + col] ^ cells[col]) !== inverted) return col;
  return -1;
}

/** The flips that turn row 0 and column 0 to 1, and with them any grid that can be solved. */
export function edgeFlips({ width, height, cells }: Grid): Uint8Array {
  const flips = new Uint8Array(height + width);
  for (let row = 0; row < height; row++) flips[row] = cells[row * width] ^ cells[0];
  for (let col = 0; col < width; col++) flips[height + col] = cells[col] ^ 1;
  return flips;
}
