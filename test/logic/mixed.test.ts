import { logic } from 'gridwright';
import { expect, it } from 'vitest';
import { allSolutions } from '../support/logic-oracle.js';

const recordsOf = async (options) => (await logic.generateSet({ seed: 1, ...options })).records;

/** Each symbol, and each pair of neighbours, as often as it occurs. */
const featuresOf = (rows) =>
  rows.flatMap((line, row) =>
    [...line].flatMap((symbol, col) => [
      symbol,
      `${symbol}-${line[(col + 1) % line.length]}`,
      `${symbol}/${rows[(row + 1) % rows.length][col]}`,
    ]),
  );

/** Trains a logistic regression on every other record, and tells how often it is right about the rest. */
function accuracyOn(records) {
  const samples = records.map(({ grid, answer }) => ({
    features: featuresOf(grid),
    solvable: Number(answer !== null),
  }));
  const weights = new Map();
  const chanceOf = (features) => 1 / (1 + Math.exp(-features.reduce((sum, key) => sum + (weights.get(key) ?? 0), 0)));
  const [training, held] = [0, 1].map((half) => samples.filter((_, at) => at % 2 === half));
  for (let epoch = 0; epoch < 20; epoch++) {
    for (const { features, solvable } of training) {
      const step = 0.005 * (solvable - chanceOf(features));
      for (const key of features) weights.set(key, (weights.get(key) ?? 0) + step);
    }
  }
  return held.filter(({ features, solvable }) => Math.round(chanceOf(features)) === solvable).length / held.length;
}

it('cannot be sorted by counts of symbols and pairs, as plain and unsolvable programs can', async () => {
  const size = { width: 6, height: 6 };
  const mixed = await recordsOf({ ...size, count: 400, mixed: true, difficulty: 'easy' });
  expect(Math.abs(mixed.filter(({ answer }) => answer).length - 200)).toBeLessThan(40);
  expect(accuracyOn(mixed)).toBeLessThan(0.6);
  const [plain, unsolvable] = [
    await recordsOf({ ...size, count: 100 }),
    await recordsOf({ ...size, count: 100, unsolvable: true }),
  ];
  expect(
    accuracyOn(plain.flatMap((record, at) => (at % 2 ? [record, unsolvable[at]] : [unsolvable[at], record]))),
  ).toBeGreaterThan(0.7);
});

it('has right answers, as brute force confirms', async () => {
  for (const { grid, answer } of await recordsOf({ width: 4, height: 4, count: 10, mixed: true }))
    expect(allSolutions(grid)).toEqual(answer ? [answer] : []);
});

it.each([undefined, 'easy', 'hard'])(
  'gives both kinds the difficulty %s, and no odd loop of wire',
  async (difficulty) => {
    const records = await recordsOf({ width: 8, height: 8, count: 8, mixed: true, difficulty });
    expect(new Set(records.map(({ status }) => status)).size).toBe(2);
    for (const { grid, status } of records) {
      expect(await logic.grade(grid)).toMatchObject({ status, difficulty: difficulty ?? 'medium' });
      expect((await logic.solve(grid.map((line) => line.replace(/[A&O|]/g, '.')))).status).toBe('solved');
    }
  },
);

it('is the same for a seed everywhere', async () => {
  expect((await logic.generate({ width: 6, height: 6, seed: 1, mixed: true })).grid.join(' ')).toMatchInlineSnapshot(
    `"EDT&Wv WA|OW< 3TL|UO |<.3|O >|O^AW 3A<E&."`,
  );
});

it.each([{ width: 2 }, { difficulty: 'hard' }, { unsolvable: true }, { width: 1, height: 99, difficulty: 'medium' }])(
  'is refused with %j',
  async (change) => {
    const options = { width: 4, height: 4, seed: 1, mixed: true, ...change };
    await expect(logic.generate(options)).rejects.toMatchObject({ code: 'impossible' });
  },
);
