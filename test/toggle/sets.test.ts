import { enemy, toggle } from 'gridwright';
import { describe, expect, test } from 'vitest';
import { fromLines, run } from '../cli/support.js';

const gridsOf = ({ records }) => records.map(({ grid }) => grid.join('/'));

/** Every grid of a size in some symbols. */
function* allGrids(width, height, symbols) {
  for (let number = 0; number < symbols ** (width * height); number++) {
    const cells = number.toString(symbols).padStart(width * height, '0');
    yield cells.match(new RegExp(`.{${width}}`, 'g'));
  }
}

async function expectExactly(puzzle, request, grids) {
  const options = { ...request, seed: 1, distinct: true };
  const set = await puzzle.generateSet({ ...options, count: grids.length });
  expect(gridsOf(set).sort()).toEqual(grids.map((grid) => grid.join('/')).sort());
  const refused = puzzle.generateSet({ ...options, count: grids.length + 1 });
  await expect(refused).rejects.toMatchObject({ code: 'impossible', message: expect.stringContaining('at most') });
}

describe('a distinct set can have every grid that fits, and no more', () => {
  test.each([
    [{ width: 3, height: 3 }, (moves) => moves?.length > 0],
    [{ width: 1, height: 1 }, (moves) => moves?.length > 0],
    [{ width: 3, height: 3, length: 3 }, (moves) => moves?.length === 3],
    [{ width: 4, height: 2, length: 2 }, (moves) => moves?.length === 2],
    [{ width: 3, height: 2, unsolvable: true }, (moves) => !moves],
  ])('toggle %j', (request, fits) => {
    const grids = [...allGrids(request.width, request.height, 2)].filter((grid) => fits(toggle.solve(grid).moves));
    return expectExactly(toggle, request, grids);
  });

  const requests = [{}, { enemies: 0 }, { enemies: 2 }, { distance: 2 }, { distance: 1, enemies: 3 }, { distance: 0 }];
  const cases = [true, false].flatMap((wrap) => requests.map((request) => ({ width: 3, height: 2, wrap, ...request })));
  test.each([...cases, { width: 1, height: 1 }, { width: 1, height: 7, wrap: false, distance: 5 }])(
    'enemy %j',
    (request) => {
      const { width, height, wrap, enemies, distance } = request;
      const usual = distance === 0 || width * height === 1 ? [0] : [1, 2];
      const grids = [...allGrids(width, height, 3)].filter((grid) => {
        const count = (symbol) => grid.join('').split(symbol).length - 1;
        if (count('1') !== 1 || !(enemies === undefined ? usual : [enemies]).includes(count('2'))) return false;
        return distance === undefined || enemy.closestEnemy(grid, { wrap }) === distance;
      });
      return expectExactly(enemy, request, grids);
    },
  );
});

test('the command makes the sets of the library, and each id makes its puzzle again', async () => {
  const request = { width: 3, height: 3 };
  const { records } = await toggle.generateSet({ ...request, seed: 15, count: 20, distinct: true });
  expect(fromLines(run('toggle generate --size 3x3 --seed 15 --count 20 --distinct').stdout)).toEqual(records);
  for (const { id, ...record } of records) expect(toggle.generate({ ...request, seed: id })).toEqual(record);
});

test('repeats and solved grids are told of', async () => {
  const set = await toggle.generateSet({ width: 3, height: 3, seed: 1, count: 300 });
  expect(set.repeats).toBe(300 - new Set(gridsOf(set)).size);
  expect(run('toggle generate --size 3x3 --seed 1 --count 300').stderr).toMatch(/300 records hold only 32 different/);
  expect(run('toggle generate --size 3x3 --seed 15')).toMatchObject({
    stdout: '111\n111\n111\n',
    stderr: expect.stringContaining('solved already'),
  });
  expect(toggle.generate({ width: 3, height: 3, seed: 15, skipSolved: true }).answer).not.toEqual([]);
});

test('a count of programs that is not to be had ends in a refusal', () => {
  expect(run('logic generate --size 1x1 --seed 1 --count 18 --distinct')).toMatchObject({ status: 2, stdout: '' });
  expect(run('logic generate --size 2x1 --seed 1 --count 280 --distinct')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('finds only'),
  });
});

describe('a mixed set', () => {
  /** The number of zeros, and of each pair of neighbours, across and down. */
  function featuresOf(grid) {
    const counts = new Array(9).fill(0);
    grid.forEach((row, at) => {
      [...row].forEach((cell, col) => {
        if (cell === '0') counts[8]++;
        if (col > 0) counts[Number.parseInt(row[col - 1] + cell, 2)]++;
        if (at > 0) counts[4 + Number.parseInt(grid[at - 1][col] + cell, 2)]++;
      });
    });
    return counts;
  }

  /** How often the nearest of one half of the records tells whether one of the other half is solvable. */
  function accuracyOn(records) {
    const examples = records.map(({ grid, answer }) => ({ features: featuresOf(grid), solvable: answer !== null }));
    const [known, asked] = [0, 1].map((half) => examples.filter((_, at) => at % 2 === half));
    const right = asked.filter(({ features, solvable }) => {
      const gaps = known.map((other) =>
        other.features.reduce((sum, count, at) => sum + (count - features[at]) ** 2, 0),
      );
      const least = Math.min(...gaps);
      const nearest = known.filter((_, at) => gaps[at] === least);
      return 2 * nearest.filter((other) => other.solvable).length > nearest.length === solvable;
    });
    return right.length / asked.length;
  }

  const recordsOf = async (options) => (await toggle.generateSet({ seed: 1, count: 1000, ...options })).records;

  test.each([
    [3, 3],
    [4, 4],
    [3, 7],
    [12, 9],
  ])('of %ix%i cannot be sorted by its counts, as a plain one can', async (width, height) => {
    expect(accuracyOn(await recordsOf({ width, height, mixed: true }))).toBeLessThan(0.6);
    const plain = [false, true].map((unsolvable) => recordsOf({ width, height, unsolvable, count: 300 }));
    expect(accuracyOn((await Promise.all(plain)).flat())).toBeGreaterThan(0.7);
  });

  test.each([
    [2, 2],
    [2, 5],
    [3, 2],
    [3, 3],
    [3, 6],
    [6, 6],
  ])('of %ix%i is half unsolvable, with true answers and no solved grid', async (width, height) => {
    const records = await recordsOf({ width, height, mixed: true, count: 400 });
    expect(records.filter(({ grid, answer }) => !toggle.check(grid, answer).valid || answer?.length === 0)).toEqual([]);
    expect(Math.abs(records.filter(({ answer }) => answer === null).length - 200)).toBeLessThan(35);
  });

  test('comes with a warning where counting does sort it', () => {
    expect(run('toggle generate --size 6x2 --seed 1 --mixed').stderr).toMatch(/counting neighbours/);
  });

  test('stays even when distinct, up to the most that the size gives', async () => {
    const options = { width: 5, height: 5, mixed: true, distinct: true };
    const { message } = await recordsOf({ ...options, count: 5000 }).catch((error) => error);
    const count = Number(/at most (\d+)/.exec(message)[1]);
    const records = await recordsOf({ ...options, count });
    expect(new Set(gridsOf({ records })).size).toBe(count);
    expect(records.filter(({ answer }) => answer === null)).toHaveLength(count / 2);
  });
});
