import fc from 'fast-check';
import * as logic from 'gridwright/logic';
import { describe, expect, test } from 'vitest';
import { dimacsOf, errorOf, expectModels, modelsOfCnf } from './support.js';

function notesOf(source) {
  const notes = [];
  logic.compile(source, { file: 'f', onNote: (note) => notes.push(note) });
  return notes;
}

test('random CNF has the solutions of its truth table', async () => {
  const problems = fc.integer({ min: 1, max: 7 }).chain((variables) => {
    const literal = fc.integer({ min: -variables, max: variables }).filter((number) => number !== 0);
    return fc.tuple(
      fc.constant(variables),
      fc.array(fc.array(literal, { minLength: 1, maxLength: 6 }), { size: 'medium', maxLength: 16 }),
    );
  });
  const property = fc.asyncProperty(problems, ([variables, clauses]) =>
    expectModels(dimacsOf(variables, clauses), modelsOfCnf(variables, clauses)),
  );
  await fc.assert(property, { seed: 2, numRuns: 400 });
});

describe('the forms in which DIMACS is found', () => {
  const CLEAN = dimacsOf(3, [
    [1, -2],
    [2, 3],
    [-1, -3],
  ]);
  const expected = logic.format(logic.compile(CLEAN));

  test.each([
    ['comments before, between and after', 'c one\nc\nccc\np cnf 3 3\nc two\n1 -2 0 c three\n2 3 0\n-1 -3 0\nc four'],
    ['a header inside a comment', `c p cnf 9 9\n${CLEAN}`],
    ['a % and 0 trailer', `${CLEAN}%\n0\n\n`],
    ['clauses across lines', 'p cnf 3 3\n\n1\n-2\n 0\n2 3\n0 -1\nc within\n-3 0\n'],
    ['all clauses on one line, and no final newline', 'p cnf 3 3\n1 -2 0 2 3 0 -1 -3 0'],
    ['tabs and extra spaces', ' p  cnf\t3   3 \n\t1\t-2\t0\n  2  +3  0 \n-1\u00a0-3 0\n'],
    ['CRLF and a DOS end of file', `${CLEAN.replaceAll('\n', '\r\n')}\x1a`],
    ['CR', `c old\r${CLEAN.replaceAll('\n', '\r')}`],
    ['capitals', `C LOUD\n${CLEAN.toUpperCase()}`],
    ['a code fence and # comments', `\`\`\`dimacs\n# pasted\n${CLEAN}\`\`\`\n`],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['a repeated literal and a tautology', 'p cnf 3 4\n1 -2 1 0\n2 -2 3 0\n2 3 0\n-1 -3 0\n'],
  ])('%s', (_, source) => {
    expect(logic.format(logic.compile(source))).toBe(expected);
    expect(notesOf(source)).toEqual([]);
  });

  test.each([
    ['some lines lack their 0', 'p cnf 3 3\n1 -2\n2 3 0\n-1 -3\n', /^f:2:5: this line and 1 more lack the closing 0/],
    ['all lines lack their 0', 'p cnf 3 3\n1 -2\n2 3\n-1 -3\n', /^f:2:5: this line and 2 more lack/],
    ['the last line lacks its 0', 'p cnf 3 3\n1\n-2 0\n2 3 0\n-1 -3', /^f:5:6: this line lacks the closing 0/],
    ['a stray 0 ends the file', `${CLEAN}0\n`, /^f:5:1: this stray 0 was skipped/],
  ])('%s: the header settles it, with a note', (_, source, note) => {
    expect(logic.format(logic.compile(source))).toBe(expected);
    expect(notesOf(source)).toEqual([expect.stringMatching(note)]);
  });

  test('the same lines mean different things under different headers', async () => {
    await expectModels('p cnf 1 1\n1\n-1 0\n', [{ x1: true }, { x1: false }]);
    await expectModels('p cnf 1 2\n1\n-1 0\n', []);
    await expectModels('p cnf 1 1\n1 0\n0\n', [{ x1: true }]);
    await expectModels('p cnf 1 2\n1 0\n0\n', []);
  });

  test.each([
    ['no variables', 0, []],
    ['no clauses', 3, []],
    ['only an empty clause', 0, [[]]],
    ['an empty clause among others', 2, [[1, 2], [], [-1]]],
    ['unused variables', 6, [[-4]]],
  ])('%s', async (_, variables, clauses) => {
    await expectModels(dimacsOf(variables, clauses), modelsOfCnf(variables, clauses));
  });
});

test.each([
  ['x1 2 -3 0', ({ x1, x2, x3 }) => x1 ^ x2 ^ !x3],
  ['x 1 2 0', ({ x1, x2 }) => x1 !== x2],
  ['x-2 0', ({ x2 }) => !x2],
  ['x1 1 3 0', ({ x3 }) => x3],
  ['x 0', () => false],
])('%j holds when an odd number of its literals do', (line, holds) =>
  expectModels(`p cnf 3 1\n${line}\n`, modelsOfCnf(3, []).filter(holds)),
);

test.each([
  ['p cnf 3 1\nc p show 3 0\n1 2 3 0\nc p show 1 3 0\n', ['x3', 'x1']],
  ['c ind 1 2 0\r\np cnf 3 1\r\n1 2 3 0\r\n', ['x1', 'x2']],
  ['p cnf 3 0\nc p show 0\n', []],
  ['c ind 2 is a remark\np cnf 3 0\n', undefined],
  ['p cnf 3 0\nc p show\n', undefined],
])('%j shows %j, also once it is saved', (source, shown) => {
  expect(logic.parse(logic.format(logic.compile(source))).shown).toEqual(shown);
});

test.each(['1,2 0', '1 3 0', 'nothing of note'])('c p show %s is only a comment, and gets a note', async (list) => {
  const notes = [];
  const onNote = (note) => notes.push(note);
  const program = logic.compile(`p cnf 2 1\nc p show 1 0\nc p show ${list}\n1 2 0\n`, { fill: true, onNote });
  expect(notes).toEqual([expect.stringMatching(/3.*is no variable of this file/)]);
  expect((await logic.count(program)).count).toBe('3');
});

test('weights are ignored, with one note', () => {
  expect(notesOf('p cnf 2 1\nc p weight 1 0.3 0\nc p weight -1 0.7 0\n1 2 0\n')).toEqual([
    'f:2:1: weights are ignored: each solution counts as 1',
  ]);
});

describe('faulty DIMACS is refused with its place and a remedy', () => {
  test.each([
    ['p cnf 3 5\n1 2\n3 0\n-1 0\n', '1:1', /count of clauses is 5, but the file has 2, or 3 if each line ends one/],
    ['c\np cnf 3 1\n1 0\n2 0\n', '2:1', /count of clauses is 1, but the file has 2: .*correct the header/],
    ['p cnf 2 1\n0\n1 0\n', '1:1', /count of clauses is 1, but the file has 2/],
    ['p cnf 2 1\n1 -3 0\n', '2:3', /no variable "3".*variables is 2/],
    ['p cnf 2 1\n1, 2 0\n', '2:1', /unexpected "1,".*whole numbers/],
    ['p cnf 2 1\n1 - 2 0\n', '2:3', /unexpected "-"/],
    ['p cnf 2 1\n1 -0\n', '2:3', /unexpected "-0"/],
    ['p cnf 2 1\ny1 2 0\n', '2:1', /unexpected "y1"/],
    ['p cnf 2 1\n1 x2 0\n', '2:3', /an x starts an xor clause/],
    ['p cnf 1 1\n1 0\np cnf 1 1\n', '3:1', /one header/],
    ['p cnf 2 1\n1 0\n%\n2 0\n', '4:1', /% ends the clauses/],
    ['p cnf 2\n1 0\n', '1:1', /two whole numbers/],
    ['p cnf -2 1\n', '1:1', /two whole numbers/],
    ['p wcnf 2 1 9\n3 1 2 0\n', '1:1', /only CNF/],
    ['c no header\n1 -2 0\n', '2:1', /expected the DIMACS header/],
    ['My problem\np cnf 1 1\n1 0\n', '1:1', /a comment before it starts with c/],
    ['p cnf 2000000000 0\n', '1:1', /the limit is 2,000,000/],
  ])('%j', (source, place, message) => {
    const error = errorOf(source, { file: 'f' });
    expect(error.message).toMatch(new RegExp(`^f:${place}: `));
    expect(error.message).toMatch(message);
  });
});
