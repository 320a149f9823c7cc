import fc from 'fast-check';
import * as logic from 'gridwright/logic';
import { expect, test } from 'vitest';
import { allSolutions } from '../support/logic-oracle.js';
import { dimacsOf, errorOf, rowsOf, times } from './support.js';

const crossbarArea = (variables, clauses) => (3 * variables + 3) * (clauses.length + 1);

test.each([
  ['a', ['...', 'v|3']],
  ['a | !b', ['......', 'v|WR|3']],
  ['a & b -> c', ['.........', 'W|WR|vR|3']],
  ['a <-> b', ['......', 'W|vR|3', 'W|WR|3']],
  ['x = a & b', ['.....', 'v&vR>']],
])('%s comes out as a small circuit', (source, rows) => {
  expect(rowsOf(logic.compile(source))).toEqual(rows);
});

test.each([
  ['true', 1],
  ['false', 0],
  ['a | b', 3],
  ['a ^ b', 2],
  ['x = a & !b', 4],
  ['p cnf 4 1\n-2 0', 8],
])('with fill, brute force on the tiles of %j finds %i solutions', (source, count) => {
  expect(allSolutions(rowsOf(logic.compile(source, { fill: true })))).toHaveLength(count);
});

test('fill changes only empty tiles, and leaves only the variables empty', () => {
  const source = 'sum = a ^ b ^ c\nsum -> d';
  const [plain, filled] = [false, true].map((fill) => rowsOf(logic.compile(source, { fill })).join(''));
  expect([...filled].map((symbol, at) => (plain[at] === '.' ? '.' : symbol)).join('')).toBe(plain);
  expect(filled.match(/\./g)).toHaveLength(4);
});

test('no CNF takes more tiles than its crossbar', () => {
  const problems = fc.nat(12).chain((variables) => {
    const literals = times(variables, (at) => at + 1).flatMap((variable) => [variable, -variable]);
    const clause = fc.oneof(
      fc.subarray(literals, { maxLength: Math.min(3, variables) }),
      fc.subarray(literals.filter((literal) => literal > 0)),
    );
    return fc.tuple(fc.constant(variables), fc.array(clause));
  });
  const property = fc.property(problems, ([variables, clauses]) => {
    expect(logic.compile(dimacsOf(variables, clauses)).cells.length).toBeLessThanOrEqual(
      crossbarArea(variables, clauses),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test('a chain of gates takes a few columns, however its clauses are shuffled', async () => {
  // Variable 2i + 1 is the xor of the two before it.
  const length = 200;
  const clauses = times(length, (at) => [2 * at + 1, 2 * at + 2, 2 * at + 3]).flatMap(([a, b, c]) => [
    [-a, -b, -c],
    [-a, b, c],
    [a, -b, c],
    [a, b, -c],
  ]);
  const [shuffled] = fc.sample(fc.shuffledSubarray(clauses, { minLength: clauses.length }), { seed: 4, numRuns: 1 });
  const program = logic.compile(dimacsOf(2 * length + 1, shuffled), { fill: true });
  expect(program.width).toBeLessThanOrEqual(24);
  expect((await logic.count(program)).count).toBe(String(2n ** BigInt(length + 1)));
});

test('a program past the size limit is refused', () => {
  // The first clause needs all the wires side by side, and each of the others needs a row.
  const variables = times(8000, (at) => at + 1);
  const error = errorOf(dimacsOf(variables.length, [variables, ...variables.map((variable) => [variable])]), {
    file: 'f',
  });
  expect(error.code).toBe('too-large');
  expect(error.message).toMatch(/^f: the program would take \d+x8002 tiles or more: the limit is 67,108,864/);
});

test('a small problem keeps the order of its lines', () => {
  const program = logic.compile('a | b\nc | d\na | !b\nc | !d');
  expect(
    rowsOf(program)
      .slice(2)
      .map((row) => row.match(/[vW]\|[vW]/).index),
  ).toEqual([4, 0, 4]);
});
