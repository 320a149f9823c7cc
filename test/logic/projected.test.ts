import fc from 'fast-check';
import { logic } from 'gridwright';
import { expect, test } from 'vitest';
import { allSolutions } from '../support/logic-oracle.js';
import { collect, MIXES, modelsOf, plantedProgram, randomCnf, smallProblems } from '../support/programs.js';
import { seeded } from '../support/seeded.js';

const range = (length) => Array.from({ length }, (_, at) => at);
const countOver = async (program, over) => BigInt((await logic.count(program, { over })).count);

/** `expected` has a string of R and B for each solution, with a letter for each of `over`. */
async function expectColorings(program, options, expected) {
  const distinct = [...new Set(expected)].sort();
  const status = distinct.length > 0 ? 'solved' : 'unsolvable';
  expect(await logic.count(program, options)).toEqual({ status, count: String(distinct.length) });
  const listed = await collect(logic.list(program, options));
  const spelt = ({ labels }) => Object.values(labels).map((blue) => (blue ? 'B' : 'R'));
  expect(listed.map((item) => spelt(item).join('')).sort()).toEqual(distinct);
}

function expectOverRandomTiles(rows, solutions, most, seed, given?) {
  const below = seeded(seed);
  const tiles = range(1 + below(most)).map(() => [below(rows.length), below(rows[0].length)]);
  const text = [...tiles.map(([row, col], at) => `# @t${at} ${row} ${col}`), '# @other 0 0', ...rows].join('\n');
  const expected = solutions.map((colors) => tiles.map(([row, col]) => colors[row][col]).join(''));
  return expectColorings(text, { over: 't*', given }, expected);
}

test('count and list over any tiles agree with brute force', () =>
  fc.assert(
    fc.asyncProperty(smallProblems, fc.noBias(fc.nat()), async ({ rows, given }, seed) => {
      const solutions = allSolutions(rows, given, 300);
      fc.pre(solutions.length < 300);
      await expectOverRandomTiles(rows, solutions, 7, seed, given);
    }),
    { seed: 5, numRuns: 300 },
  ));

test('they agree with brute force on pieces large enough to split', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const rows = plantedProgram(4, 9, seed, MIXES[1 + (seed % 2)]);
    await expectOverRandomTiles(rows, allSolutions(rows), 20, seed);
  }
});

test('they agree with a SAT solver where hidden variables are too well connected to eliminate', async () => {
  for (const [variables, clauses, seed] of [
    [16, 45, 1],
    [18, 60, 2],
    [70, 305, 0],
  ]) {
    const cnf = randomCnf(variables, clauses, seed);
    const over = range(variables >> 1).map((at) => `x${at + 1}`);
    const expected = (await modelsOf(cnf)).map((model) => model.slice(0, over.length));
    await expectColorings(logic.compile(cnf), { over }, expected);
  }
});

test('counts over labels that hide a hard part', async () => {
  // Of `a` and `b`, one may be blue. Both together ask for a pigeon too many.
  const somewhere = (pigeon) => range(7).map((hole) => `p${pigeon}_${hole}`);
  const pigeons = range(8).map((pigeon) => `${'ab'[pigeon % 2]} -> ${somewhere(pigeon).join(' | ')}`);
  const pairs = range(7).flatMap((hole) =>
    range(8).flatMap((p) => range(p).map((q) => `!(p${p}_${hole} & p${q}_${hole})`)),
  );
  expect(await countOver(logic.compile([...pigeons, ...pairs].join('\n')), 'a,b')).toBe(3n);
});

test('counts the inputs and the outputs of a wide adder without listing them', async () => {
  const lines = range(100).map(
    (at) => `s${at} = a${at} ^ b${at} ^ c${at}\nc${at + 1} = a${at} & b${at} | c${at} & (a${at} ^ b${at})`,
  );
  const adder = logic.compile(['c0 = false', ...lines, 's100 = c100'].join('\n'));
  expect(await countOver(adder, 'a*,b*')).toBe(2n ** 200n);
  expect(await countOver(adder, '*')).toBe(2n ** 200n);
  expect(await countOver(adder, 's*')).toBe(2n ** 101n - 1n);
  // Each of the other terms gives another sum.
  expect(await countOver(adder, 'a*,s*')).toBe(2n ** 200n);
  const carries = await logic.count(adder, { over: 'a*,b*', set: { s100: true } });
  expect(BigInt(carries.count)).toBe(2n ** 99n * (2n ** 100n - 1n));
});

test('counts the products of two numbers', async () => {
  const products = new Set(range(64).flatMap((a) => range(a).map((b) => a * b)));
  const multiplier = logic.compile('int a in 0..63\nint b in 0..63\np = a * b\nb < a');
  expect(await countOver(multiplier, 'p')).toBe(BigInt(products.size));
});

test('what a DIMACS file shows is the default', async () => {
  const program = logic.compile('p cnf 3 1\nc p show 1 0\n1 2 3 0\n');
  await expectColorings(program, {}, ['R', 'B']);
  expect(await countOver(program, '*')).toBe(7n);
  await expectColorings(program, { over: [] }, ['']);
});

test('a number stands for its bits, and is listed as a value', async () => {
  const program = logic.compile('int x in -2..5\nint y in 0..3\nx == 2 * y - 2');
  const listed = await collect(logic.list(program, { over: ['x', 'y.0'] }));
  expect(listed.map(({ values }) => values).sort((a, b) => a.x - b.x)).toEqual([
    { x: -2 },
    { x: 0 },
    { x: 2 },
    { x: 4 },
  ]);
});

test('an unknown name is refused, with the nearest', async () => {
  const program = logic.compile('rain -> wet');
  await expect(logic.count(program, { over: 'rian' })).rejects.toThrow('did you mean "rain"');
  expect(() => logic.list(program, { over: 'rian' })).toThrow('did you mean "rain"');
});
