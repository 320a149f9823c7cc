import { GridwrightError, type Witness } from '../grid/error.js';
import type { Grid, GridInput } from '../grid/grid.js';
import { EACH_CELL, viewOf } from '../grid/words.js';
import { type ListMoves, shortestMoves, toArray } from './moves.js';
import { parse } from './syntax.js';

/** On shorter rows, setting out to compare words costs more than it saves. */
const NARROWEST_WORDWISE = 16;

export interface Witnessed {
  readonly status: 'unsolvable';
  readonly witness: Witness;
}

export type ToggleSolveResult<List = number[]> = { readonly status: 'solved'; readonly moves: List } | Witnessed;

/** The shortest list of moves that turns every cell to 1, ascending, or the proof that there is none. */
export function solve(grid: GridInput): ToggleSolveResult {
  return spellSolution(solveGrid(parse(grid)), toArray);
}

export function spellSolution<List>(
  result: ToggleSolveResult<Int32Array>,
  list: ListMoves<List>,
): ToggleSolveResult<List> {
  return result.status === 'solved' ? { ...result, moves: list(result.moves) } : result;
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

export function solveGrid(grid: Grid): ToggleSolveResult<Int32Array> {
  const witness = findWitness(grid);
  return witness ? { status: 'unsolvable', witness } : { status: 'solved', moves: shortestMoves(edgeFlips(grid)) };
}

/** A grid can be solved exactly when each row equals row 0 or its inverse. */
export function findWitness({ width, height, cells }: Grid): Witness | undefined {
  if (width === 1) return undefined;
  const view = width < NARROWEST_WORDWISE ? undefined : viewOf(cells);
  for (let row = 1; row < height; row++) {
    const start = row * width;
    const inverted = cells[start] ^ cells[0];
    for (let col = view ? matchWords(view, start, width, inverted) : 1; col < width; col++) {
      if ((cells[start + col] ^ cells[col]) !== inverted) return { rows: [0, row], cols: [0, col] };
    }
  }
  return undefined;
}

/** How far the row at `start` is sure to follow row 0, comparing four cells at a time. */
function matchWords(cells: DataView, start: number, width: number, inverted: number): number {
  const difference = inverted * EACH_CELL;
  let col = 0;
  while (col + 4 <= width && (cells.getInt32(start + col, true) ^ cells.getInt32(col, true)) === difference) col += 4;
  return col;
}

/** The flips that turn row 0 and column 0 to 1, and with them any grid that can be solved. */
export function edgeFlips({ width, height, cells }: Grid): Uint8Array {
  const flips = new Uint8Array(height + width);
  for (let row = 0; row < height; row++) flips[row] = cells[row * width] ^ cells[0];
  for (let col = 0; col < width; col++) flips[height + col] = cells[col] ^ 1;
  return flips;
}
