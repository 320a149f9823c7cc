import { requireInteger, requireOptions } from '../grid/arguments.js';
import { describeSize, indexOf, type Size, type Tile, tileAt } from '../grid/grid.js';
import { requireSize } from '../grid/limits.js';
import type { Random } from '../grid/random.js';
import { chooseFlags, impossible, randomFrom } from '../grid/sample.js';
import { rowsOf } from '../grid/write.js';
import { type Board, ENEMY, PLAYER, SYMBOLS, stepsBetween, type WrapOptions, wrapOf } from './board.js';
import { findNearest } from './solve.js';

export interface GenerateOptions extends Size, WrapOptions {
  readonly seed: number | string;
  /** How many enemies there are. By default a few: at least one, where there is room. */
  readonly enemies?: number;
  /** The answer that the board must have. */
  readonly distance?: number;
}

export interface Generated {
  readonly grid: string[];
  /** The distance to the nearest enemy. */
  readonly answer: number;
}

/** The shape of a board. */
interface Space extends Size {
  readonly wrap: boolean;
}

/** A random board, with the number of enemies and the distance that are asked for. */
export function generate(options: GenerateOptions): Generated {
  const { grid, answer } = generateBoard(options);
  return { grid: rowsOf(grid, SYMBOLS), answer };
}

export function generateBoard(options: GenerateOptions): { grid: Board; answer: number } {
  const space = { ...requireSize(requireOptions(options)), wrap: wrapOf(options) };
  const { width, height, wrap } = space;
  const { seed, distance } = options;
  const random = randomFrom(seed);
  requirePossible(space, options);

  const reach = Math.max(1, distance ?? 1);
  const player = choosePlayer(space, reach, options.enemies ?? (distance ? 1 : 0), random);
  const room = distance === 0 ? 0 : countFarCells(space, player, reach);
  const enemies = options.enemies ?? Math.min(room, 1 + random.below(Math.ceil(Math.sqrt(width * height) / 2)));
  const grid = { width, height, cells: new Uint8Array(width * height), player };
  grid.cells[indexOf(grid, player)] = PLAYER;
  if (distance) {
    const ring = room - countFarCells(space, player, distance + 1);
    placeEnemies(grid, wrap, distance, distance, chooseFlags(random, ring, 1));
    if (enemies > 1) placeEnemies(grid, wrap, distance, width + height, chooseFlags(random, room - 1, enemies - 1));
  } else if (enemies > 0) placeEnemies(grid, wrap, 1, width + height, chooseFlags(random, room, enemies));
  return { grid, answer: findNearest(grid, wrap).distance };
}

function requirePossible(space: Space, { enemies, distance }: GenerateOptions): void {
  if (enemies !== undefined) requireInteger('enemies', enemies, 0);
  if (distance !== undefined) requireInteger('distance', distance, 0);
  const { width, height, wrap } = space;
  const board = `a ${describeSize(space)} board`;
  const farthest = wrap ? (width >> 1) + (height >> 1) : width + height - 2;
  if (distance !== undefined && distance > farthest) {
    throw impossible('distance', `no distance on ${board} is ${distance}: the longest is ${farthest}`);
  }
  if (enemies === undefined) return;
  if (distance !== undefined && (distance === 0) !== (enemies === 0)) {
    throw impossible('distance', 'the distance is 0 exactly when there is no enemy');
  }
  // No place has more cells far from it than a corner.
  const room = countFarCells(space, { row: 0, col: 0 }, distance || 1);
  if (enemies > room) {
    const where = distance ? ` at a distance of ${distance} or more` : '';
    throw impossible('enemies', `too many enemies: ${board} has room for ${room}${where}, not ${enemies}`);
  }
}

/** Any place, but drawn towards its nearest corner until there is room for the enemies. */
function choosePlayer(space: Space, reach: number, enemies: number, random: Random): Tile {
  const halfwayOut = (place: number, length: number): number =>
    2 * place < length ? place >> 1 : length - 1 - ((length - 1 - place) >> 1);
  let player = tileAt(space, random.below(space.width * space.height));
  while (countFarCells(space, player, reach) < enemies) {
    player = { row: halfwayOut(player.row, space.height), col: halfwayOut(player.col, space.width) };
  }
  return player;
}

/** How many cells are at least `reach` steps from the player. It takes a step for each line of the shorter side. */
function countFarCells({ width, height, wrap }: Space, { row, col }: Tile, reach: number): number {
  if (height > width) return countFarCells({ width: height, height: width, wrap }, { row: col, col: row }, reach);
  let far = 0;
  for (let other = 0; other < height; other++) {
    const near = reach - 1 - stepsBetween(row, other, height, wrap);
    if (near < 0) far += width;
    else
      far += wrap ? Math.max(0, width - 2 * near - 1) : Math.max(0, col - near) + Math.max(0, width - 1 - col - near);
  }
  return far;
}

/** Goes through the empty cells from `least` to `most` steps away, and puts an enemy on each whose flag is set. */
function placeEnemies(board: Board, wrap: boolean, least: number, most: number, flags: Uint8Array): void {
  const { width, height, cells, player } = board;
  for (let row = 0, index = 0, next = 0; row < height; row++) {
    const rowSteps = stepsBetween(player.row, row, height, wrap);
    for (let col = 0; col < width; col++, index++) {
      const steps = rowSteps + stepsBetween(player.col, col, width, wrap);
      if (steps >= least && steps <= most && cells[index] === 0) cells[index] = ENEMY * flags[next++];
    }
  }
}
