import { logic } from 'gridwright';
import { expect, it } from 'vitest';

const expert = (width, height, seed = 1) => logic.generate({ width, height, seed, difficulty: 'expert' });

it('at 12x12 has eight deep suppositions, in every third of the solve, and no guess', async () => {
  for (let seed = 0; seed < 8; seed++) {
    const { grid, answer } = await expert(12, 12, seed);
    expect(await logic.forced(grid)).toEqual({ status: 'solved', forced: answer, unique: true });
    const { steps } = await logic.solve(grid, { steps: true });
    expect(steps.every((hint) => hint.forced && hint.steps.every(({ depth }) => depth <= 1))).toBe(true);
    const deep = steps.flatMap(({ difficulty }, at) => (difficulty === 'easy' ? [] : [Math.floor(at / 48)]));
    expect(deep.length).toBeGreaterThanOrEqual(8);
    for (const third of [0, 1, 2]) expect(deep.filter((at) => at === third).length).toBeGreaterThanOrEqual(2);
  }
});

it('is mostly plain wire, none of which crosses an edge', async () => {
  const { grid } = await expert(16, 12);
  expect(grid.join('').match(/[<>^v]/g).length).toBeGreaterThan((16 * 12) / 2);
  for (const [row, line] of grid.entries())
    for (const col of [...line].keys())
      for (const read of logic.ruleAt(grid, { row, col }).reads)
        expect(Math.abs(read.row - row) + Math.abs(read.col - col)).toBeLessThanOrEqual(2);
});

it.each([
  [8, 8],
  [6, 30],
  [25, 25],
])('can be had at %ix%i', async (width, height) => {
  expect(await logic.grade((await expert(width, height)).grid)).toMatchObject({ unique: true, difficulty: 'expert' });
});

it('is the same for a seed everywhere', async () => {
  expect((await expert(9, 9)).grid.join(' ')).toMatchInlineSnapshot(
    `"^<<^.>>>> <LT|<^>>v WD.v^T>>W vA>vR^R|A v^WA>&Wv^ v|A3&<Av^ .>>vA3^A3 v>vv>A|<^ v>v3>>.>>"`,
  );
});

it.each([{ width: 7 }, { width: 5, height: 100 }, { unsolvable: true }, { mixed: true }])(
  'is refused with %j',
  async (change) => {
    const options = { width: 8, height: 8, seed: 1, difficulty: 'expert', ...change };
    await expect(logic.generate(options)).rejects.toMatchObject({ code: 'impossible' });
  },
);
