import * as toggle from 'gridwright/toggle';
import { expect, test } from 'vitest';
import { seeded, tabulate } from '../support/seeded.js';
import { bruteForce, countZeros, play } from './oracle.js';

function randomGrid(width, height, seed) {
  const below = seeded(seed);
  return tabulate(width, height, () => below(2));
}

async function verifiedBest(grid, options?) {
  const best = await toggle.best(grid, options);
  expect(countZeros(play(grid, best.moves))).toBe(best.zeros);
  expect(best.moves).toEqual([...new Set(best.moves)].sort((a, b) => a - b));
  expect(2 * best.moves.length).toBeLessThanOrEqual(grid.length + grid[0].length);
  return best;
}

test('leaves as few zeros as brute force, in as few moves', async () => {
  const below = seeded(1);
  for (let run = 0; run < 2000; run++) {
    const grid = randomGrid(1 + below(5), 1 + below(6), run);
    const { zeros, fewestMoves } = bruteForce(grid);
    expect(await verifiedBest(grid)).toMatchObject({ zeros, moves: { length: fewestMoves }, optimal: true });
  }
  expect((await toggle.best(['101100', '010000'])).moves).toHaveLength(2);
});

test('gives the shortest moves where very many are as good', async () => {
  // Every word of six bits, or else its inverse, is a row. So all choices of columns leave as many zeros.
  const below = seeded(5);
  for (let run = 0; run < 20; run++) {
    const words = Array.from({ length: 32 }, (_, word) => word ^ (63 * below(2)));
    const grid = tabulate(6, 32, (row, col) => (words[row] >> col) & 1);
    const ones = (word) => word.toString(2).replaceAll('0', '').length;
    const lengths = Array.from(
      { length: 64 },
      (_, set) => ones(set) + words.filter((word) => ones(word ^ set) < 3).length,
    );
    expect((await verifiedBest(grid)).moves).toHaveLength(Math.min(...lengths));
  }
});

test('is exact on a long thin grid, either way up', async () => {
  const grid = randomGrid(7, 300, 1);
  const byColumnSet = Array.from({ length: 2 ** 7 }, (_, set) =>
    grid
      .map((row) => row.filter((cell, col) => cell === (set >> col) % 2).length)
      .reduce((sum, zeros) => sum + Math.min(zeros, 7 - zeros), 0),
  );
  for (const turned of [grid, tabulate(300, 7, (row, col) => grid[col][row])]) {
    expect(await verifiedBest(turned)).toMatchObject({ zeros: Math.min(...byColumnSet), optimal: true });
  }
});

test('is exact on a Hadamard matrix, whose excess is known', async () => {
  const parity = (bits) => bits.toString(2).replaceAll('0', '').length % 2;
  const sylvester = tabulate(16, 16, (row, col) => parity(row & col));
  expect(await verifiedBest(sylvester)).toMatchObject({ zeros: (16 * 16 - 64) / 2, optimal: true });
});

test('the search of a large grid ends by itself, at the optimum of the small one it is blown up from', async () => {
  // Twin lines are best flipped alike, so doubling every line multiplies the fewest zeros by four.
  const small = randomGrid(20, 22, 2);
  const large = tabulate(40, 44, (row, col) => small[row >> 1][col >> 1]);
  expect(await verifiedBest(large)).toMatchObject({ zeros: 4 * (await verifiedBest(small)).zeros, optimal: false });
});

test('a large solvable grid needs no search', async () => {
  const grid = play(
    tabulate(50, 50, () => 1),
    [3, 70],
  );
  expect(await toggle.best(grid)).toEqual({ moves: [3, 70], zeros: 0, optimal: true });
});

test.each([26, 60])('a stopped call on a side of %i gives the best moves so far', async (side) => {
  const grid = randomGrid(side, side, 3);
  for (const options of [{ timeoutMs: 0 }, { signal: AbortSignal.abort() }]) {
    const { zeros, optimal } = await verifiedBest(grid, options);
    expect(optimal).toBe(false);
    expect(zeros).toBeLessThan(countZeros(grid));
  }
});

test('a search reports progress, and can be aborted from there', async () => {
  const controller = new AbortController();
  const options = { timeoutMs: 1e9, signal: controller.signal, onProgress: () => controller.abort() };
  expect((await verifiedBest(randomGrid(40, 40, 4), options)).optimal).toBe(false);
});
