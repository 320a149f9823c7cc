import { requireInteger } from '../grid/arguments.js';
import type { Unknown } from '../grid/budget.js';
import { binomial, chooseFlags } from '../grid/choose.js';
import { describeSize, type Grid, indexOf, type Size, type Tile, tileAt } from '../grid/grid.js';
import { requireSize } from '../grid/limits.js';
import { checkOptions } from '../grid/options.js';
import type { Random } from '../grid/random.js';
import { impossible, randomFrom } from '../grid/sample.js';
import { collect, type PuzzleSet, type Recipe, SET_OPTIONS, type SetOptions } from '../grid/series.js';
import { finish, inSteps, type Steps } from '../grid/steps.js';
import { rowsOf, type Spell } from '../grid/write.js';
import { type Board, ENEMY, PLAYER, SYMBOLS, stepsBetween, type WrapOptions, wrapOf } from './board.js';
import { findNearest } from './solve.js';

/** What a generated board must be like. */
export interface EnemyRequest extends Size, WrapOptions {
  /** How many enemies there are. By default a few: at least one, where there is room. */
  readonly enemies?: number;
  /** The answer that the board must have. */
  readonly distance?: number;
}

export interface EnemyGenerateOptions extends EnemyRequest {
  readonly seed: number | string;
}

export interface EnemySetOptions extends EnemyRequest, SetOptions {}

export interface GeneratedBoard<Rows = string[]> {
  readonly grid: Rows;
  /** The distance to the nearest enemy. */
  readonly answer: number;
}

/** The shape of a board. */
interface Space extends Size {
  readonly wrap: boolean;
}

const OPTIONS = ['width', 'height', 'seed', 'enemies', 'distance', 'wrap'] as const;

/** A random board, with the number of enemies and the distance that are asked for. */
export function generate(options: EnemyGenerateOptions): GeneratedBoard {
  const space = spaceOf(checkOptions(options, OPTIONS));
  return recordOf(finish(drawBoard(space, options, randomFrom(options.seed))), rowsOf);
}

/** `count` boards from one seed, as `generate --count` makes them. */
export async function generateSet(options: EnemySetOptions): Promise<PuzzleSet<GeneratedBoard> | Unknown> {
  const recipe = recipeFor(checkOptions(options, [...OPTIONS, ...SET_OPTIONS]));
  return collect(recipe, options, (made) => recordOf(made, rowsOf));
}

export function recordOf<Rows>({ grid, answer }: GeneratedBoard<Grid>, spell: Spell<Rows>): GeneratedBoard<Rows> {
  return { grid: spell(grid, SYMBOLS), answer };
}

export function recipeFor(request: EnemyRequest): Recipe<GeneratedBoard<Grid>> {
  const space = spaceOf(request);
  return {
    make: (seed, budget) => budget.run(drawBoard(space, request, randomFrom(seed))),
    variety: (enough, budget) => budget.run(countBoards(space, request, enough)),
    exact: true,
  };
}

function spaceOf(request: EnemyRequest): Space {
  const space = { ...requireSize(request), wrap: wrapOf({ wrap: request.wrap }) };
  requirePossible(space, request);
  return space;
}

/** By default there are up to half as many enemies as a side has cells, so that the nearest is some way off. */
function mostUsualEnemies({ width, height }: Size): number {
  return Math.ceil(Math.sqrt(width * height) / 2);
}

function* drawBoard(space: Space, request: EnemyRequest, random: Random): Steps<GeneratedBoard<Grid>> {
  const { width, height, wrap } = space;
  const { distance } = request;
  const reach = Math.max(1, distance ?? 1);
  const player = choosePlayer(space, reach, request.enemies ?? (distance ? 1 : 0), random);
  const room = distance === 0 ? 0 : countFarCells(space, player, reach);
  const enemies = request.enemies ?? Math.min(room, 1 + random.below(mostUsualEnemies(space)));
  const grid = { width, height, cells: new Uint8Array(width * height), player };
  grid.cells[indexOf(grid, player)] = PLAYER;
  // One enemy stands at the very distance, and the others no nearer.
  const pinned = distance ? 1 : 0;
  if (distance) {
    const ring = room - countFarCells(space, player, distance + 1);
    yield* placeEnemies(grid, wrap, distance, distance, yield* chooseFlags(random, ring, 1));
  }
  if (enemies > pinned) {
    yield* placeEnemies(grid, wrap, reach, width + height, yield* chooseFlags(random, room - pinned, enemies - pinned));
  }
  return { grid, answer: findNearest(grid, wrap).distance };
}

/** How many boards `drawBoard` can make, or at least `enough`. */
function* countBoards(space: Space, { enemies, distance }: EnemyRequest, enough: number): Steps<number> {
  const { width, height } = space;
  if (enemies === 0 || distance === 0 || width * height === 1) return width * height;
  const countAround = (player: Tile): number => {
    const room = countFarCells(space, player, distance ?? 1);
    const beyond = distance ? countFarCells(space, player, distance + 1) : 0;
    let boards = 0;
    for (let count = enemies ?? 1; count <= (enemies ?? mostUsualEnemies(space)) && boards < enough; count++) {
      const ways = binomial(room, count);
      boards += ways === Infinity ? ways : ways - binomial(beyond, count);
    }
    return boards;
  };
  // The four quarters of a board mirror each other, and the room for enemies only shrinks toward the middle.
  const mirrors = (place: number, length: number): number => (2 * place + 1 === length ? 1 : 2);
  let total = 0;
  for (let row = 0; 2 * row < height && total < enough; row++) {
    for (let col = 0; 2 * col < width && total < enough; col++) {
      const boards = countAround({ row, col });
      if (boards === 0 && col === 0) return total;
      if (boards === 0) break;
      total += boards * mirrors(row, height) * mirrors(col, width);
      yield { stage: 'counting boards' };
    }
  }
  return total;
}

function requirePossible(space: Space, { enemies, distance }: EnemyRequest): void {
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
function* placeEnemies(board: Board, wrap: boolean, least: number, most: number, flags: Uint8Array): Steps<void> {
  const { width, height, cells, player } = board;
  let used = 0;
  yield* inSteps('generating', cells.length, (from, to) => {
    let next = used;
    for (let row = Math.floor(from / width), index = from; index < to; row++) {
      const rowSteps = stepsBetween(player.row, row, height, wrap);
      for (let col = index - row * width; col < width && index < to; col++, index++) {
        const steps = rowSteps + stepsBetween(player.col, col, width, wrap);
        if (steps >= least && steps <= most && cells[index] === 0) cells[index] = ENEMY * flags[next++];
      }
    }
    used = next;
  });
}
