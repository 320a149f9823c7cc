import { logic } from 'gridwright';
import { describe, expect, it } from 'vitest';
import { crossbar, planted, random3Sat, ring, uniform } from '../../bench/workloads.js';
import { isSolvable } from '../support/logic-oracle.js';
import { blankOf, canHold, followSteps, only, smallCases, withCell } from './reasoning-support.js';

const rowsOf = (grid) => logic.format(grid).trimEnd().split('\n');

async function expectExplained(rows, given?) {
  const result = await logic.explain(rows, { given });
  const name = JSON.stringify({ rows, given });
  expect(result.status, name).toBe(isSolvable(rows, given) ? 'solved' : 'unsolvable');
  if (result.status !== 'unsolvable') return result;
  const conflict = only(rows, result.conflict);
  const blamed = only(given ?? rows, result.givens, '?');
  expect(result.givens.length > 0, name).toBe(isSolvable(rows));
  expect(canHold(conflict, blamed), name).toBe(false);
  const allGivens = result.givens.length > 0 ? given : undefined;
  for (const tile of result.conflict) expect(canHold(withCell(conflict, tile, '.'), allGivens), name).toBe(true);
  for (const tile of result.givens) expect(canHold(conflict, withCell(blamed, tile, '?')), name).toBe(true);
  if (result.steps.length > 0) expect(followSteps(conflict, blamed, result.steps), name).toBe('contradiction');
  return result;
}

/** For grids past brute force, with the solver as the judge. At most 40 evenly spread entities are erased in turn. */
async function expectMinimal(grid) {
  const result = await logic.explain(grid);
  const conflict = only(rowsOf(grid), result.conflict);
  expect((await logic.solve(conflict)).status).toBe('unsolvable');
  for (let at = 0; at < result.conflict.length; at += Math.ceil(result.conflict.length / 40))
    expect((await logic.solve(withCell(conflict, result.conflict[at], '.'))).status).toBe('solved');
  return result;
}

describe('against brute force', () => {
  it('gives a minimal conflict and true steps', async () => {
    let argued = 0;
    for (const { rows } of smallCases(2500, 1)) if ((await expectExplained(rows)).steps?.length) argued++;
    expect(argued).toBeGreaterThan(40);
  });

  it('blames a minimal set of givens, and none where the program has no solution anyway', async () => {
    let blamed = 0;
    for (const { rows, given } of smallCases(1500, 2))
      if ((await expectExplained(rows, given)).givens?.length) blamed++;
    expect(blamed).toBeGreaterThan(200);
  });
});

describe('the words', () => {
  it('tell a T above a v in one sentence', async () => {
    expect(await logic.explain(['T.', 'v.', '..'])).toEqual({
      status: 'unsolvable',
      conflict: [
        { row: 0, col: 0 },
        { row: 1, col: 0 },
      ],
      givens: [],
      summary:
        'The loop of wire through row 0, col 0 (2 tiles) passes through an odd number of nots (1), so each of its tiles would have to differ from itself.',
      steps: [],
    });
  });

  it('tell two labels at odds in one sentence, and leave out the wire that feeds both', async () => {
    const result = await logic.explain('# @a 0 2\n# @b 0 5\n.>>>3>.', { set: { a: 'blue', b: true } });
    expect(result.conflict.map(({ col }) => col)).toEqual([3, 4, 5]);
    expect(result.summary).toBe(
      'A wire of 3 tiles with 1 not joins "a" (row 0, col 2) to "b" (row 0, col 5), so they must differ, but both are blue.',
    );
  });

  it('take a long wire as one step', async () => {
    const { steps } = await logic.explain([`.&${'>'.repeat(50)}&.`], { given: [`R${'?'.repeat(51)}B?`] });
    expect(steps.length).toBeLessThan(12);
    expect(steps.filter(({ text }) => text.includes('a wire of 50 tiles with no nots'))).toHaveLength(1);
  });

  it('nest suppositions where one is not enough', async () => {
    const clauses = [0, 1, 2, 3, 4, 5, 6, 7].map((signs) =>
      [1, 2, 3].map((name) => ((signs >> (name - 1)) & 1 ? name : -name)),
    );
    const grid = crossbar({ variables: 3, clauses });
    const { steps, conflict } = await expectMinimal(grid);
    expect(steps.at(-1).text).toMatch(/contradiction\.$/);
    expect(followSteps(only(rowsOf(grid), conflict), blankOf(rowsOf(grid)), steps)).toBe('contradiction');
  });

  it('say so where the cases are too many to print', async () => {
    const { steps } = await expectMinimal(crossbar(random3Sat(25, 150, 1)));
    expect(steps.length).toBeLessThan(200);
    expect(steps.at(-1)).toMatchObject({ depth: 0, text: expect.stringContaining('too many to print') });
  });
});

describe('on large grids', () => {
  it('finds a conflict in random programs', async () => {
    for (let seed = 0; seed < 10; seed++) await expectMinimal(uniform(40, 40, seed));
  });

  it('finds a conflict buried in a solvable program', async () => {
    const rows = rowsOf(planted(150, 150, 1));
    const buried = rows.with(70, `${rows[70].slice(0, 60)}E&>>>|3${rows[70].slice(67)}`);
    expect((await expectMinimal(logic.parse(buried))).conflict.length).toBeLessThan(10);
  });

  it('takes the whole of an odd ring', async () => {
    expect((await logic.explain(ring(200, 200, 2))).conflict).toHaveLength(40_000);
  });

  it('passes over the middle of a long chain of gates', async () => {
    const { conflict, steps } = await expectMinimal(logic.parse([`E&${'>&'.repeat(2000)}>|3`]));
    expect(conflict.length).toBeGreaterThan(4000);
    expect(steps.length).toBeLessThan(60);
  });

  it.each([
    ['an odd ring', (at) => `a${at} ^ a${(at + 1) % 101}`],
    ['a chain of cases', (at) => `a0 & !a101\na${at} -> b${at} | c${at}\nb${at} -> a${at + 1}\nc${at} -> a${at + 1}`],
    ['a chain with two ways', (at) => `a0 & !a101\na${at} -> b${at} & c${at}\nb${at} | c${at} -> a${at + 1}`],
  ])('finds a minimal conflict in %s', async (_, linesAt) => {
    const program = await logic.compile(Array.from({ length: 101 }, (_, at) => linesAt(at)).join('\n'));
    const { conflict } = await expectMinimal({ ...program, labels: new Map(), source: undefined });
    expect(conflict.length).toBeGreaterThan(500);
  });

  it('gives up when told to', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    expect(await logic.explain(crossbar(random3Sat(150, 750, 1)), options)).toEqual({
      status: 'unknown',
      reason: 'aborted',
    });
  });
});
