import * as enemy from 'gridwright/enemy';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal.js';
import { tabulate } from '../support/seeded.js';
import { find, flood, nearest } from './oracle.js';

const upTo = (most) => [undefined, ...Array.from({ length: most + 1 }, (_, value) => value)];

/** Whether some place for the player allows what is asked. */
function isPossible({ width, height, wrap, enemies, distance }) {
  if (distance === 0 || enemies === 0) return !distance && !enemies;
  return Array.from({ length: width * height }).some((_, player) => {
    const steps = flood(
      tabulate(width, height, (row, col) => Number(row * width + col === player)),
      1,
      wrap,
    ).flat();
    const room = steps.filter((step) => step >= (distance ?? 1)).length;
    return room >= (enemies ?? (distance ? 1 : 0));
  });
}

test.each([
  [1, 1],
  [1, 4],
  [5, 1],
  [2, 2],
  [4, 3],
  [3, 5],
])('on %ix%i, all possible requests are met and the rest refused', (width, height) => {
  let seed = 0;
  for (const wrap of [true, false]) {
    for (const enemies of upTo(width * height)) {
      for (const distance of upTo(width + height)) {
        const request = { width, height, wrap, enemies, distance, seed: seed++ };
        if (!isPossible(request)) {
          expect(refusal(() => enemy.generate(request)).code).toBe('impossible');
          continue;
        }
        const { grid, answer } = enemy.generate(request);
        const board = grid.map((row) => [...row].map(Number));
        expect([board[0].length, board.length, find(board, 1).length]).toEqual([width, height, 1]);
        expect(answer).toBe(nearest(board, wrap).distance);
        if (distance !== undefined) expect(answer).toBe(distance);
        if (enemies !== undefined) expect(find(board, 2)).toHaveLength(enemies);
      }
    }
  }
});

test('every board with so many enemies turns up', () => {
  const draw = (_, seed) => enemy.generate({ width: 3, height: 2, enemies: 2, seed }).grid.join();
  expect(new Set(Array.from({ length: 1000 }, draw)).size).toBe(6 * 10);
});

test('a seed always gives the same board', () => {
  expect(enemy.generate({ width: 5, height: 3, seed: 7 })).toMatchInlineSnapshot(`
    {
      "answer": 1,
      "grid": [
        "01200",
        "00000",
        "00000",
      ],
    }
  `);
});
