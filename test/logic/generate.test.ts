import { logic } from 'gridwright';
import { describe, expect, it } from 'vitest';
import { allSolutions, isSolution, isSolvable } from '../support/logic-oracle.js';
import { hintsFor } from './reasoning-support.js';

const LEVELS = ['easy', 'medium', 'hard'];
const REQUESTS = [
  {},
  { unique: true },
  { unsolvable: true },
  ...LEVELS.flatMap((difficulty) => [{ difficulty }, { difficulty, unsolvable: true }]),
];
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const codeOf = (options) =>
  logic.generate({ seed: 1, ...options }).then(
    () => 'generated',
    (error) => error.code,
  );

const hardestOf = (hints) => LEVELS.findLast((level) => hints.some(({ difficulty }) => difficulty === level));

/** Every program of a size, but for entities that read their own tile or do the same as another. */
function everyProgram(width, height, symbols) {
  let texts = [''];
  for (let tile = 0; tile < width * height; tile++) texts = texts.flatMap((text) => [...symbols].map((s) => text + s));
  return texts.map((text) => text.match(new RegExp(`.{${width}}`, 'g')));
}

describe('on every small size', () => {
  it('a request is met, as brute force confirms, or else refused', async () => {
    const refused = [];
    for (const [width, height] of seeds(7).flatMap((cols) => seeds(4).map((rows) => [cols + 1, rows + 1]))) {
      for (const request of REQUESTS) {
        const result = await logic.generate({ width, height, seed: 1, ...request }).catch((error) => error);
        if (result.code === 'impossible') {
          refused.push({ width, height });
          continue;
        }
        const { grid, answer, status } = result;
        expect(grid.map((line) => line.length)).toEqual(new Array(height).fill(width));
        expect(status).toBe(request.unsolvable ? 'unsolvable' : 'solved');
        if (request.unsolvable) expect([answer, isSolvable(grid)]).toEqual([null, false]);
        else if (request.unique || request.difficulty) expect(allSolutions(grid)).toEqual([answer]);
        else expect(isSolution(grid, answer)).toBe(true);
      }
    }
    expect(refused.filter(({ width, height }) => width * height >= 12)).toEqual([]);
  });

  it.each([
    [1, 1, '.^T&'],
    [2, 1, '.<E&|'],
    [2, 2, '.<^ETA&O|'],
  ])('no %ix%i program is unique, and the request is refused', async (width, height, symbols) => {
    expect(everyProgram(width, height, symbols).filter((rows) => allSolutions(rows).length === 1)).toEqual([]);
    expect(await codeOf({ width, height, unique: true })).toBe('impossible');
  });

  it('no unique 4x1 program is more than easy, and the request is refused', async () => {
    const unique = everyProgram(4, 1, '.<>LE3&|').filter((rows) => allSolutions(rows).length === 1);
    expect(unique.length).toBeGreaterThan(0);
    for (const rows of unique) expect(hardestOf(await hintsFor(rows))).toBe('easy');
    expect(await codeOf({ width: 4, height: 1, difficulty: 'medium' })).toBe('impossible');
  });
});

describe('difficulty', () => {
  it('is that of the hardest hint, no hint is a guess, and the arguments grow with it', async () => {
    const longest = { easy: 0, medium: 0, hard: 0 };
    for (const difficulty of LEVELS) {
      for (const seed of seeds(10)) {
        const hints = await hintsFor((await logic.generate({ width: 7, height: 6, seed, difficulty })).grid);
        expect(hints.filter(({ forced }) => forced)).toHaveLength(42);
        expect(hardestOf(hints)).toBe(difficulty);
        longest[difficulty] += Math.max(...hints.map(({ steps }) => steps.length));
      }
    }
    expect(longest.medium).toBeGreaterThan(1.2 * longest.easy);
    expect(longest.hard).toBeGreaterThan(1.2 * longest.medium);
  });

  it('makes an unsolvable program take reasoning, and more of it when hard', async () => {
    const entities = { easy: 0, medium: 0, hard: 0 };
    for (const difficulty of LEVELS) {
      for (const seed of seeds(10)) {
        const { grid } = await logic.generate({ width: 8, height: 8, seed, difficulty, unsolvable: true });
        const { steps, conflict } = await logic.explain(grid);
        expect(steps.some(({ text }) => /cannot be (red|blue)/.test(text))).toBe(true);
        entities[difficulty] += conflict.length;
      }
    }
    expect(entities.medium).toBeGreaterThan(entities.easy);
    expect(entities.hard).toBeGreaterThan(entities.medium);
  });
});

describe('from 6x6 up', () => {
  it('every puzzle uses all five kinds of entity and both colours', async () => {
    for (const request of REQUESTS) {
      for (const seed of seeds(6)) {
        const { grid, answer } = await logic.generate({ width: 6, height: 6, seed, ...request });
        for (const kind of [/[\^v<>]/g, /[UDLR]/g, /[TWE3]/g, /[A&]/g, /[O|]/g])
          expect(grid.join('').match(kind).length).toBeGreaterThanOrEqual(2);
        for (const color of answer ? [/R/g, /B/g] : [])
          expect(answer.join('').match(color).length).toBeGreaterThanOrEqual(12);
      }
    }
  });

  it('neighbouring seeds share few tiles', async () => {
    const cellsOf = async (seed) => (await logic.generate({ width: 12, height: 12, seed, unique: true })).grid.join('');
    for (const seed of seeds(5)) {
      const [one, next] = [await cellsOf(seed), await cellsOf(seed + 1)];
      expect([...one].filter((symbol, at) => symbol === next[at]).length).toBeLessThan(30);
    }
  });

  it.each([
    [60, 60],
    [2, 400],
    [1, 1000],
  ])('the solver confirms %ix%i puzzles', async (width, height) => {
    for (const difficulty of LEVELS) {
      const { grid, answer } = await logic.generate({ width, height, seed: 1, difficulty });
      expect(await logic.forced(grid)).toEqual({ status: 'solved', forced: answer, unique: true });
    }
    const { grid } = await logic.generate({ width, height, seed: 1, unsolvable: true });
    expect(await logic.solve(grid)).toEqual({ status: 'unsolvable' });
  });
});

describe('a seed', () => {
  it('gives the same puzzle everywhere', async () => {
    const gridOf = async (options) => (await logic.generate({ width: 6, height: 6, ...options })).grid.join(' ');
    expect(await gridOf({ seed: 1 })).toMatchInlineSnapshot(`"RO^TEA L&vUAD |&>.U| LvWUUR .ED3E| L3OT.U"`);
    expect(await gridOf({ seed: 2, unique: true })).toMatchInlineSnapshot(
      `"ADU|W^ 3&Dv&D L&UO|T D3L.WU A>vOD& &D>U|W"`,
    );
    expect(await gridOf({ seed: 'tea', difficulty: 'hard' })).toMatchInlineSnapshot(
      `".ARRE| W3<OA& EEOEWD WD3LU< 3^TOUW A&.3ET"`,
    );
    expect(await gridOf({ seed: 4, unsolvable: true })).toMatchInlineSnapshot(
      `"&^L^WU A|A|DA LT|W|E E^3vO< UL.>EW ETU<AL"`,
    );
    expect(await gridOf({ seed: 5, width: 3, height: 3, difficulty: 'medium' })).toMatchInlineSnapshot(`"A&W O|A &A|"`);
  });
});

describe('a request that is no good', () => {
  it.each([
    [{ width: 6, height: 6, unique: true, unsolvable: true }, 'impossible'],
    [{ width: 900, height: 1, unsolvable: true, difficulty: 'hard' }, 'impossible'],
    [{ width: 6, height: 6, difficulty: 'fiendish' }, 'bad-argument'],
    [{ width: 6, height: 6, unique: 'yes' }, 'bad-argument'],
    [{ width: 6, height: 6, seed: undefined }, 'bad-argument'],
    [{ width: 0, height: 6 }, 'bad-argument'],
    [{ width: 9000, height: 9000 }, 'too-large'],
  ])('%j is refused as %s', async (options, code) => {
    expect(await codeOf(options)).toBe(code);
  });
});

it('gives up when time is out', async () => {
  const result = await logic.generate({ width: 1000, height: 1000, seed: 1, difficulty: 'hard', timeoutMs: 20 });
  expect(result).toEqual({ status: 'unknown', reason: 'timeout' });
});
