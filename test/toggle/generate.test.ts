import * as toggle from 'gridwright/toggle';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal.js';
import { tabulate } from '../support/seeded.js';
import { bruteForce } from './oracle.js';

const ALL_GRIDS = Array.from({ length: 64 }, (_, bits) => tabulate(3, 2, (row, col) => (bits >> (3 * row + col)) % 2));

test.each([
  [{}, (moves) => moves !== null],
  [{ unsolvable: true }, (moves) => moves === null],
  [{ length: 0 }, (moves) => moves?.length === 0],
  [{ length: 2 }, (moves) => moves?.length === 2],
])('%j draws evenly from all the grids that fit, with their answers', (request, fits) => {
  const answers = new Map(ALL_GRIDS.map((grid) => [grid.map((row) => row.join('')).join(), bruteForce(grid).moves]));
  const counts = new Map([...answers].filter(([, moves]) => fits(moves)).map(([grid]) => [grid, 0]));
  for (let seed = 0; seed < 200 * counts.size; seed++) {
    const { grid, answer } = toggle.generate({ width: 3, height: 2, seed, ...request });
    expect(answer).toEqual(answers.get(grid.join()));
    counts.set(grid.join(), counts.get(grid.join()) + 1);
  }
  // Four standard deviations.
  for (const count of counts.values()) expect(Math.abs(count - 200)).toBeLessThan(57);
});

test('every possible length is met', () => {
  for (let length = 0; length <= 8; length++) {
    const { grid, answer } = toggle.generate({ width: 9, height: 7, seed: 'a', length });
    expect(answer).toHaveLength(length);
    expect(toggle.findSolution(grid)).toEqual(answer);
  }
});

test('a seed always gives the same puzzle', () => {
  expect(toggle.generate({ width: 5, height: 3, seed: 7 })).toMatchInlineSnapshot(`
    {
      "answer": [
        1,
        3,
      ],
      "grid": [
        "01111",
        "10000",
        "01111",
      ],
    }
  `);
});

test.each([
  [{ length: 4 }, 'impossible'],
  [{ length: 1, unsolvable: true }, 'impossible'],
  [{ width: 1, unsolvable: true }, 'impossible'],
  [{ width: 1e9 }, 'too-large'],
  [{ length: -1 }, 'bad-argument'],
  [{ seed: undefined }, 'bad-argument'],
])('%j is refused', (request, code) => {
  expect(refusal(() => toggle.generate({ width: 4, height: 3, seed: 1, ...request })).code).toBe(code);
});
