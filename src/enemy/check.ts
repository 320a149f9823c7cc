import { describeTile, type GridInput, indexOf, type Tile, wrap as wrapAround } from '../grid/grid.js';
import { counted } from '../grid/prose.js';
import { contains } from '../grid/tile.js';
import { type Answer, type FullAnswer, requireAnswer } from './answer.js';
import { type Board, ENEMY, stepsBetween, type WrapOptions, wrapOf } from './board.js';
import { type Direction, findNearest } from './solve.js';
import { readBoard } from './syntax.js';

/** A wrong answer comes with the right distance, and with the tile that the message speaks of. */
export type EnemyVerdict =
  | { readonly valid: true }
  | { readonly valid: false; readonly message: string; readonly distance: number; readonly tile?: Tile };

interface AnswerFault {
  readonly message: string;
  readonly tile?: Tile;
}

/** Checks a distance, and the enemy and path if the answer has them. Any nearest enemy and shortest path will do. */
export function check(board: GridInput, answer: Answer, options: WrapOptions = {}): EnemyVerdict {
  return checkAnswer(readBoard(board), answer, wrapOf(options));
}

export function checkAnswer(board: Board, given: Answer, wrap: boolean): EnemyVerdict {
  const answer = requireAnswer(given);
  const { distance, enemy } = findNearest(board, wrap);
  const fault =
    distanceFault(answer.distance, distance, enemy) ??
    enemyFault(board, answer, wrap) ??
    pathFault(board, answer, wrap);
  return fault ? { valid: false, ...fault, distance } : { valid: true };
}

function distanceFault(claimed: number, distance: number, tile: Tile | null): AnswerFault | undefined {
  if (claimed === distance) return undefined;
  if (!tile) return { message: `there is no enemy, so the answer is 0, not ${claimed}` };
  return {
    message: `the nearest enemy, at ${describeTile(tile)}, is ${counted(distance, 'step')} away, not ${claimed}`,
    tile,
  };
}

function enemyFault(board: Board, { distance, enemy: tile }: FullAnswer, wrap: boolean): AnswerFault | undefined {
  if (tile === undefined) return undefined;
  if (tile === null) return distance === 0 ? undefined : { message: 'the answer names no enemy, but there is one' };
  if (!hasEnemy(board, tile)) return { message: `there is no enemy at ${describeTile(tile)}`, tile };
  const { player, width, height } = board;
  const steps = stepsBetween(player.row, tile.row, height, wrap) + stepsBetween(player.col, tile.col, width, wrap);
  if (steps === distance) return undefined;
  return { message: `the enemy at ${describeTile(tile)} is ${counted(steps, 'step')} away, not ${distance}`, tile };
}

function pathFault(board: Board, { distance, enemy, path }: FullAnswer, wrap: boolean): AnswerFault | undefined {
  if (path === undefined) return undefined;
  if (path.length !== distance) return { message: `the path has ${counted(path.length, 'step')}, not ${distance}` };
  if (distance === 0) return undefined;
  // A path of the right length that strays off the board and back is too short to reach an enemy.
  const end = endOf(board.player, path);
  const tile = wrap ? { row: wrapAround(end.row, board.height), col: wrapAround(end.col, board.width) } : end;
  if (!contains(board, tile)) return { message: 'the path leaves the board, which does not wrap' };
  const arrives = enemy ? indexOf(board, enemy) === indexOf(board, tile) : hasEnemy(board, tile);
  if (arrives) return undefined;
  return { message: `the path ends at ${describeTile(tile)}, not on ${enemy ? 'the' : 'an'} enemy`, tile };
}

function endOf({ row, col }: Tile, path: readonly Direction[]): Tile {
  const counts = { up: 0, down: 0, left: 0, right: 0 };
  for (const direction of path) counts[direction]++;
  return { row: row + counts.down - counts.up, col: col + counts.right - counts.left };
}

function hasEnemy(board: Board, tile: Tile): boolean {
  return contains(board, tile) && board.cells[indexOf(board, tile)] === ENEMY;
}
