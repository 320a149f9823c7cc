import { logic } from 'gridwright';
import { describe, expect, it } from 'vitest';
import { crossbar, planted } from '../../bench/workloads.js';
import { allSolutions, isSolution, isSolvable, sharedColors } from '../support/logic-oracle.js';
import { blankOf, followSteps, hintsFor, smallCases, symbolOf, withCell } from './reasoning-support.js';

const tally = (hints) => {
  const count = (level) => hints.filter(({ steps, difficulty }) => steps.length > 0 && difficulty === level).length;
  return { easy: count('easy'), medium: count('medium'), hard: count('hard') };
};
// Where two inputs each decide a gate, a hint names the one that it takes for the earlier.
const withoutMessage = ({ message, ...hint }) => hint;

describe('against brute force', () => {
  it('a grade tells whether a solution is unique, and else where two differ', async () => {
    const seen = { none: 0, one: 0, many: 0 };
    for (const [at, { rows, given: colors }] of smallCases(700, 5).entries()) {
      const given = at % 2 ? colors : undefined;
      const count = allSolutions(rows, given).length;
      const result = await logic.grade(rows, { given });
      expect(result).toMatchObject({ status: count ? 'solved' : 'unsolvable', unique: count === 1 });
      seen[['none', 'one'][count] ?? 'many']++;
      expect('differences' in result).toBe(count > 1);
      if (count < 2) continue;
      const { colors: first, otherColors: second, differences } = result;
      expect(allSolutions(rows, given)).toEqual(expect.arrayContaining([first, second]));
      expect(differences.length).toBeGreaterThan(0);
      expect(differences.reduce((grid, tile) => withCell(grid, tile, second[tile.row][tile.col]), first)).toEqual(
        second,
      );
      for (const { row, col } of differences) expect(first[row][col]).not.toBe(second[row][col]);
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });

  it('the steps lead to the solution, and offer a choice only where nothing is forced', async () => {
    let choices = 0;
    for (const { rows } of smallCases(500, 6)) {
      if (!isSolvable(rows)) continue;
      const { colors, steps } = await logic.solve(rows, { steps: true });
      let [given, solutions] = [blankOf(rows), allSolutions(rows)];
      for (const { tile, color, forced, steps: argument } of steps) {
        const next = withCell(given, tile, symbolOf(color));
        const agreeing = solutions.filter((solution) => solution[tile.row][tile.col] === symbolOf(color));
        if (forced) expect(agreeing.length).toBe(solutions.length);
        else expect(sharedColors(solutions)).toEqual(given);
        if (argument.length > 0) expect(followSteps(rows, given, argument)).toEqual(next);
        choices += Number(!forced);
        [given, solutions] = [next, agreeing];
      }
      expect([given, steps.length, isSolution(rows, given)]).toEqual([colors, colors.join('').length, true]);
    }
    expect(choices).toBeGreaterThan(200);
  });
});

it.each(['easy', 'medium', 'hard', 'expert'])(
  'the steps and grade of a %s puzzle are those of its hints',
  async (difficulty) => {
    for (const seed of [1, 2]) {
      const { grid } = await logic.generate({ width: 10, height: 9, seed, difficulty });
      const hints = await hintsFor(grid);
      expect((await logic.solve(grid, { steps: true })).steps.map(withoutMessage)).toEqual(hints.map(withoutMessage));
      expect(await logic.grade(grid)).toMatchObject({ unique: true, difficulty, suppositions: tally(hints) });
    }
  },
);

it.each(['easy', 'medium', 'hard'])('a program that is unsolvable and %s is graded so', async (difficulty) => {
  const { grid } = await logic.generate({ width: 8, height: 8, seed: 1, difficulty, unsolvable: true });
  expect(await logic.grade(grid)).toMatchObject({ status: 'unsolvable', difficulty });
});

it('a case analysis counts as a hard supposition', async () => {
  const signs = [1, -1];
  const clauses = signs.flatMap((a) => signs.flatMap((b) => signs.map((c) => [a, 2 * b, 3 * c, 4])));
  const program = crossbar({ variables: 4, clauses });
  const { steps } = await logic.solve(program, { steps: true });
  expect(steps.some((hint) => hint.steps.some(({ depth }) => depth > 1))).toBe(true);
  expect(await logic.grade(program)).toMatchObject({ difficulty: 'hard', suppositions: tally(steps) });
});

it('names a second solution by its labels, and follows a large program to its end', async () => {
  expect((await logic.grade('# @a 0 0\n.>')).message).toBe(
    'There is more than one solution. Two of them differ in 2 tiles: "a" (row 0, col 0); row 0, col 1.',
  );
  expect((await logic.solve(planted(70, 70, 1), { steps: true })).steps).toHaveLength(4900);
});
