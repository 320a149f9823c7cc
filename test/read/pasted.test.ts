import { readFileSync } from 'node:fs';
import * as enemy from 'gridwright/enemy';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal.js';
import { CODE, NOTED, PASTED_ROWS } from './pasted.js';

const PUZZLES = { logic, toggle, enemy };
const CASES = JSON.parse(readFileSync(new URL('../cases/pasted-grids.json', import.meta.url), 'utf8'));

function read(name, text) {
  const notes = [];
  const grid = PUZZLES[name].parse(text, { onNote: (note) => notes.push(note) });
  return { rows: PUZZLES[name].format(grid).trimEnd().split('\n'), notes: notes.join('\n') };
}

test.each(CASES)('reads $kind: $text', ({ puzzle, text, grid }) => {
  expect(read(puzzle, text).rows).toEqual(grid);
});

test.each(Object.entries(CODE))('reads %s', (_, text) => {
  expect(read('toggle', text)).toEqual({ rows: PASTED_ROWS, notes: '' });
});

test.each(Object.entries(NOTED))('reads %s, with a note', (_, [text, note]) => {
  for (const end of ['\n', '\r\n']) {
    expect(read('toggle', text.replaceAll('\n', end))).toEqual({
      rows: PASTED_ROWS,
      notes: expect.stringMatching(note),
    });
  }
});

test.each([
  ['toggle', '   0  1\n0  1  0\n1  0  0', '10 00', /numbers the rows/],
  ['toggle', '2 2\n1 0\n0 0', '10 00', /size/],
  ['toggle', '1 1\n0', '0', /size/],
  ['toggle', '---\n+-+\n---', '000 101 000', /- as 0/],
  ['toggle', '10\n01\nThanks', '10 01', /after the grid/],
  ['toggle', 'shape: (1, 1)\n┌───┐\n│ a │\n╞═══╡\n│ 0 │\n└───┘', '0', /header/],
  ['enemy', ',a,b\n0,0,1\n1,0,0\n2,2,0', '01 00 20', /numbers the rows/],
  ['enemy', '   0  1  2\n0  0  1  0\n1  0  0  0\n2  2  0  0', '010 000 200', /numbers the rows/],
  ['enemy', '2\n10\n02', '10 02', /size/],
  ['enemy', 'Input: 0, 1, 2\nOutput: 1', '012', /caption/],
  ['logic', '| a | b | c |\n|---|---|---|\n| . | \\| | 3 |\n| v |  | & |', '.|3 v.&', /header/],
  ['logic', '┌───┬───┐\n│ | │ 3 │\n├───┼───┤\n│ . │ < │\n└───┴───┘', '|3 .<', /^$/],
  ['logic', ',0,1,2\n0,.,|,3\n1,v,,&', '.|3 v.&', /numbers the rows/],
  ['logic', 'A,B,C\n.,|,3', '.|3', /header/],
  ['logic', '3 2\n.|3\nv.&', '.|3 v.&', /size/],
  ['logic', '[.|3, v.&]', '.|3 v.&', /each item/],
  ['logic', "vec![vec!['.', '|'], vec!['<', '>']]", '.| <>', /^$/],
  ['logic', '// .|3\n// >.&', '.|3 >.&', /mark/],
  ['logic', 'Input:\n.|3\nOutput:\nRBR', '.|3', /after the grid/],
  ['logic', 'Input:  ["T"]\nOutput: 2', 'T', /after the grid/],
  ['toggle', '100 # row 0\n001 # row 1', '100 001', /^$/],
  ['toggle', 'T F\nT T', '10 11', /f as 0/],
  ['toggle', '"\n10', '10', /title/],
  // These are grids as they stand, and so keep that reading.
  ['logic', '| . | v |\n| T | . |', '|.|v| |T|.|', /^$/],
  ['toggle', '0\t1\t\n1\t1\t\n1\t0\t', '01 11 10', /^$/],
  ['toggle', '0,1,\n1,1,\n1,0,', '01 11 10', /empty columns/],
  ['logic', '3,,,\n>,,3,3\n,,,3', '3... >.33 ...3', /^$/],
  ['logic', 'v,\n,\nT,&', 'v. .. T&', /empty cells.*2x3/],
  ['logic', '> . v\n> T .', '>.v >T.', /^$/],
  ['enemy', '2 2\n1 0\n0 2', '22 10 02', /remove it if it is the size/],
  ['toggle', ',a,b\n0,1,0\n1,0,0', '010 100', /remove it if it numbers the rows/],
])('%s reads %j', (name, text, rows, note) => {
  expect(read(name, text)).toEqual({ rows: rows.split(' '), notes: expect.stringMatching(note) });
});

test.each([
  ['1 -1\n0 1', /mixes/],
  ['+-\n01', /mixes/],
  ['[[true, 0]]', /mixes/],
  ['1-1', /"-"/],
  ['3 3\n101\n010', /size, which is 3x2/],
  ['[1; 0; 1]', /one row or several/],
  ["[1 0; 1 1]'", /after the grid/],
  ['matrix(c(1, 0, 1, 1), 2)', /expected/],
  ['# A tibble: 30 x 2\n  a b\n1 1 0\n2 0 1\n# i 28 more rows', /only a part/],
  ['[[1, 0], [1, 1]] |> transpose', /after the grid/],
  ['T X F\nF T T', /"X"/],
  ['TFF\nFXT', /unknown symbol/],
  ['[1 0; 1]', /equally long/],
  ['cbind(c(1, 0), c(1, 1))', /columns/],
  ['matrix(c(1, 0, 1, 1), nrow = 2)', /expected/],
  ['np.array([1, 0, 1, 1]).reshape(2, 2)', /after the grid/],
  ['{"a": [1, 0], "b": [1, 1]}', /no "grid"/],
  ['[[None, 1], [0, 1]]', /"N"/],
  ['listOf(top, listOf(0, 1), listOf(1, 1))', /expected a row/],
  ['(x, 1), (0, 1)', /expected a row/],
  ['[[1, 0], reversed([0, 1])]', /expected a row/],
  ['[[1, 0] * 2, [0, 1]]', /expected a row/],
  ['[[[1, 0], [0, 1]], [[1, 1], [0, 0]]]', /expected a row/],
  ['[[[1, 0]], [[1, 1]]]', /expected a row/],
  ['solve(["10"]);\nsolve(["01"]);', /one grid/],
  ['grid = [[1, 0]]\ngrid[0][0] = 0', /after the grid/],
  ['Input: ["10"]\nOutput: 1\nInput: ["01"]', /one grid/],
  ['Level: 10\n01\n11', /unknown symbol/],
  ['| 0 | 1 |\n|---|---|\n| 1 | 1 |\n| 1 | 0 |', /header or a row/],
  ['| a | b |\n|---|---|\n| 1 |  |\n|  | 0 |', /is empty/],
  ['a,b,c\n1,0,\n0,1,', /is empty/],
  ['a,b,c\n1,0,NaN\n0,1,NaN', /"N"/],
  ['10\n--\n01', /mixes/],
  ['Level\n---\n+-+', /underline/],
  ['   0  1  2\n0  1  0  0\n.. .. .. ..\n9  1  1  0', /./],
  [`${Array.from({ length: 40 }, (_, row) => `${row},1,0`).join('\n')}\n41,1,0`, /label "40"/],
])('refuses %j', (text, message) => {
  expect(refusal(() => toggle.parse(text)).message).toMatch(message);
});

test.each(['.v.\n---\n.T.', '| a | b |\n|---|---|\n| | | . |\n| . | v |', '# todo'])('logic refuses %j', (text) => {
  expect(() => logic.parse(text)).toThrow();
});

test.each([
  ['\x1f\x8b\x08\0', /gzip/],
  ['\xfd7zXZ\0', /xz/],
  ['BZh91AY&SY', /bzip2/],
  ['PK\x03\x04\x14\0', /zip archive/],
])('a packed file is named: %j', (start, name) => {
  expect(refusal(() => toggle.parse(Buffer.from(start, 'latin1')))).toMatchObject({
    code: 'not-text',
    message: expect.stringMatching(name),
  });
});

test('a misspelt option is told of', () => {
  const notes = [];
  const options = { flie: 'a.txt', onNote: (note) => notes.push(note) };
  toggle.parse('1', options);
  enemy.parse('1', options);
  toggle.parseAnswer('0', '1', options);
  enemy.parseAnswer('0', options);
  expect(notes).toEqual(new Array(4).fill(expect.stringMatching(/"flie" is ignored/)));
});

test.each(['0,3,\n,\n,\n', 'sep=;\n0;3\n', '0E+00,3E+00'])("a spreadsheet's answer %j is read", (text) => {
  expect(toggle.parseAnswer(text, '100\n011\n011')).toEqual([0, 3]);
  expect(enemy.parseAnswer(text.replace(/0(E\+00)?[,;]3/, '3'))).toBe(3);
});
