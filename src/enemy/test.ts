// The challenge "Closest Enemy II", as the tester sees it.

import type { Grid, Size } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { rowsOf } from '../grid/write.js';
import type { Kata } from '../kata/kata.js';
import { TESTER_OPTIONS, type TesterOptions, type TestResult, testFunction, type Untested } from '../kata/tester.js';
import { ENEMY, PLAYER, SYMBOLS, type WrapOptions, wrapOf } from './board.js';
import { distanceIn, mistakesFor } from './mistakes.js';
import { closestEnemy } from './solve.js';

export interface EnemyTestOptions extends TesterOptions, WrapOptions {}

export type EnemyTestResult = TestResult<number> | Untested;

/** The challenge states no limit, and its own boards are at most 5x5. This leaves time for any sound search. */
const LONGEST_SIDE = 20;
/** Up to so many cells, every set of enemies is tried. On the larger small boards, every single enemy is. */
const MOST_CELLS_FOR_ALL = 6;

/** Tries a solution of the challenge on many boards, square or not. */
export async function test(
  solution: (board: string[]) => unknown,
  options: EnemyTestOptions = {},
): Promise<EnemyTestResult> {
  checkOptions(options, [...TESTER_OPTIONS, 'wrap']);
  return testFunction(enemyKata(options), solution, options);
}

export function enemyKata(options: WrapOptions): Kata<number> {
  const wrap = wrapOf({ wrap: options.wrap });
  const expected = (grid: Grid): number => closestEnemy(grid, { wrap });
  return {
    symbols: SYMBOLS,
    names: ['closestenemyii', 'closestenemy2', 'closestenemy'],
    longestSide: LONGEST_SIDE,
    allows: () => true,
    *allOf(size) {
      const all = cellsOf(size);
      const isTiny = all.length <= MOST_CELLS_FOR_ALL || (size.width === 3 && size.height === 3);
      for (const player of all) {
        const others = all.filter((cell) => cell !== player);
        const sets = isTiny ? subsetsOf(others) : [[], ...others.map((enemy) => [enemy])];
        for (const enemies of sets) yield boardOf(size, player, enemies);
      }
    },
    *edgeCasesOf(size) {
      const { width, height } = size;
      const places = [0, width - 1, (height - 1) * width, height * width - 1, (height >> 1) * width + (width >> 1)];
      // From each corner and the middle: no enemy, one at each such place, and nothing but enemies.
      for (const player of new Set(places)) {
        for (const enemy of new Set(places)) yield boardOf(size, player, [enemy]);
        yield boardOf(size, player, cellsOf(size));
      }
    },
    draw(size, random) {
      const anyCell = (): number => random.below(size.width * size.height);
      return boardOf(size, anyCell(), Array.from({ length: 1 + random.below(size.width + size.height) / 4 }, anyCell));
    },
    isPuzzle: ({ cells }) => cells.includes(PLAYER),
    *simplify(grid) {
      for (const enemy of cellsOf(grid)) {
        if (grid.cells[enemy] === ENEMY) yield { ...grid, cells: grid.cells.with(enemy, 0) };
      }
    },
    argumentOf: (grid) => rowsOf(grid, SYMBOLS),
    expected,
    flawOf(grid, got) {
      const distance = expected(grid);
      if (distanceIn(got) === distance) return undefined;
      return distance === 0 ? 'but with no enemy the answer is 0' : `but the answer is ${distance}`;
    },
    mistakes: mistakesFor(wrap),
  };
}

function cellsOf({ width, height }: Size): number[] {
  return Array.from({ length: width * height }, (_, cell) => cell);
}

function subsetsOf(cells: readonly number[]): number[][] {
  return Array.from({ length: 2 ** cells.length }, (_, set) => cells.filter((_, bit) => (set >> bit) & 1));
}

/** An enemy on the player's own cell is left out. */
function boardOf({ width, height }: Size, player: number, enemies: readonly number[]): Grid {
  const cells = new Uint8Array(width * height);
  for (const enemy of enemies) cells[enemy] = ENEMY;
  cells[player] = PLAYER;
  return { width, height, cells };
}
