import fc from 'fast-check';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/refusal.js';
import { seeded, tabulate } from '../support/seeded.js';
import { PUZZLES, WIDE_FORMS } from './forms.js';

const text = (rows) => `${rows.join('\n')}\n`;

function read(puzzle, input, file?) {
  const notes = [];
  const rows = puzzle.format(puzzle.parse(input, { file, onNote: (note) => notes.push(note) }));
  return { rows: rows.trimEnd().split('\n'), notes };
}

describe.each(PUZZLES)('$name', ({ puzzle, grids, forms }) => {
  test.each(Object.entries(forms))('reads %s', (name, form) => {
    for (const rows of grids) {
      if (name === 'printed rows' && rows.length === 1) continue; // That is the JSON of a column.
      expect(read(puzzle, form(rows)).rows).toEqual(rows);
    }
  });

  test.each(Object.entries(WIDE_FORMS))('reads %s', (_, form) => {
    for (const rows of grids.slice(0, 2)) expect(read(puzzle, form(rows)).rows).toEqual(rows);
  });

  test('has nothing to note about a plain form', () => {
    for (const [name, form] of Object.entries(forms)) {
      if (!/title|output/.test(name)) expect(read(puzzle, form(grids[0])).notes, name).toEqual([]);
    }
  });

  test('reads rows of text, rows of cells and its own result, and changes none', () => {
    const rows = Object.freeze(grids[0]);
    const cells = Object.freeze(rows.map((row) => Object.freeze([...row])));
    const spaced = cells.map((row) => row.join(' '));
    for (const input of [rows, cells, spaced, puzzle.parse(rows)]) expect(puzzle.format(input)).toBe(text(rows));
  });
});

test('digits may be numbers, in plain or typed arrays', () => {
  expect(toggle.format([[1, 0], Uint8Array.of(0, 1), [1, '1']])).toBe('10\n01\n11\n');
});

test('the second spelling of each entity is read', () => {
  expect(logic.format('·↑↓←→⇑⇓⇐⇒┬┴├┤')).toBe('.^v<>UDLRTWE3\n');
  expect(logic.format(['·↑', '┤v'])).toBe('.^\n3v\n');
});

test.each([
  [',v\nT,', ['.v', 'T.']],
  [',,\n,|,3\n,,\n', ['...', '.|3', '...']],
  ['"","v"\n"T"," "', ['.v', 'T.']],
  [';|;3', ['.|3']],
  ['\tv\nT\t', ['.v', 'T.']],
  ['\t\t\n\t|\t3\n\t\t\n', ['...', '.|3', '...']],
  ['T\n""\nv', ['T', '.', 'v']],
  ['[["", "v"], ["T", ""]]', ['.v', 'T.']],
])('an empty cell of %j is an empty tile', (input, rows) => {
  expect(read(logic, input).rows).toEqual(rows);
});

test("a file's name settles whether tabs are cells", () => {
  expect(read(logic, '\tT\n\tv\n', 'a.tsv').rows).toEqual(['.T', '.v']);
});

test('an indented table of digits has no empty cells', () => {
  expect(read(toggle, '\t1\t0\t\n\t0\t1\n').rows).toEqual(['10', '01']);
});

test.each([
  'Level 10',
  'Level 1',
  'Level 10 [hard]',
  'level10',
  'Уровень 1',
  '第一关',
  '3x3 grid',
  '2x2',
  'A,B',
  'c0,c1',
  '"Level 1"',
  '1. Easy',
])('the title %j is skipped with a note', (title) => {
  const grid = title === '2x2' ? ['10101', '01010'] : ['10', '01'];
  const { rows, notes } = read(toggle, `${title}\n${text(grid)}`, 'a.txt');
  expect(rows).toEqual(grid);
  expect(notes).toEqual([`a.txt:1: skipped the title ${JSON.stringify(title)}`]);
});

test.each([
  [toggle, '"1","0","1"', ['101'], /one row.*brackets/],
  [toggle, '[1, 0, 1]', ['101'], /one row/],
  [logic, '.,v,\n.,T,', ['.v.', '.T.'], /empty cells.*3x2/],
  [logic, ',v\nT,\n,', ['.v', 'T.', '..'], /empty cells.*2x3/],
  [logic, 'Rule\n....', ['RULE', '....'], /start it with #/],
])('a reading that may surprise is noted: %#', (puzzle, input, rows, note) => {
  expect(read(puzzle, input)).toEqual({ rows, notes: [expect.stringMatching(note)] });
});

test.each(
  [
    '# @a 0 1\n.v\n#@b[0] 1 0 the output\nT.\n',
    '# @a 0 1,\r\n,v\r\n"# @b[0] 1 0",\r\nT,\r\n',
    '# @a 0 1\n[".v", # @b[0] 1 0\n"T."]',
    '{"grid":[".v","T."],"labels":{"a":{"row":0,"col":1},"b[0]":{"row":1,"col":0}}}',
    ['# @a 0 1', '# @b[0] 1 0', '.v', 'T.'],
  ].map((input) => [input]),
)('labels are read from %j', (input) => {
  expect(logic.format(input)).toBe('# @a 0 1\n# @b[0] 1 0\n.v\nT.\n');
});

const rectangles = (symbols: string) =>
  fc.integer({ min: 1, max: 9 }).chain((width) =>
    fc.array(fc.string({ unit: fc.constantFrom(...symbols), minLength: width, maxLength: width }), {
      minLength: 1,
      maxLength: 9,
    }),
  );

test('a program and its labels survive writing and reading', () => {
  const names = fc.uniqueArray(fc.string({ unit: 'grapheme', minLength: 1 }).filter((name) => !/[\s=]/.test(name)));
  fc.assert(
    fc.property(rectangles(logic.SYMBOLS), names, (rows, names) => {
      const labels = new Map(names.map((name, at) => [name, { row: at % rows.length, col: at % rows[0].length }]));
      const program = { ...logic.parse(rows), labels };
      expect(logic.parse(logic.format(program))).toEqual(program);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  { ...PUZZLES[0], symbols: logic.SYMBOLS },
  { ...PUZZLES[1], symbols: '01' },
])('no form of a random $name grid is misread', ({ puzzle, forms, symbols }) => {
  fc.assert(
    fc.property(rectangles(symbols), fc.constantFrom(...Object.keys(forms)), (rows, name) => {
      fc.pre(name !== 'printed rows' || rows.length > 1);
      // Without a written empty tile, white space may stand for one.
      const mayBeRefused = puzzle === logic && !rows.join('').includes('.') && /indented|tabs|blank/.test(name);
      try {
        expect(puzzle.format(forms[name](rows))).toBe(text(rows));
      } catch (error) {
        if (!mayBeRefused || error.code !== 'ambiguous') throw error;
      }
    }),
    { seed: 1, numRuns: 4000 },
  );
});

test('notes on one text are few, however many there could be', () => {
  expect(read(logic, `${'# @see above\n'.repeat(1000)}.`).notes).toHaveLength(25);
});

test('a fault is found anywhere in a large text', () => {
  const clean = text(new Array(40).fill('01'.repeat(261).slice(1)));
  for (const column of [1, 2, 3, 4, 5, 256, 257, 513, 520, 521]) {
    const at = 30 * 522 + column - 1;
    const { place } = refusal(() => toggle.parse(`${clean.slice(0, at)}2${clean.slice(at + 1)}`));
    expect(place).toMatchObject({ line: 31, column });
  }
});

test('a large program is read as its rows are', () => {
  const below = seeded(1);
  const symbols = logic.SYMBOLS + logic.SYMBOLS.toLowerCase();
  const rows = tabulate(301, 99, () => symbols[below(symbols.length)]).map((row) => row.join(''));
  expect(logic.format(rows.join('\r\n'))).toBe(logic.format(rows));
});

test('long rows and many rows are read whole', () => {
  for (const rows of [['01'.repeat(70_001), '10'.repeat(70_001)], [...'011'.repeat(50_000)]]) {
    for (const end of ['\n', ' \r\n']) expect(toggle.format(rows.join(end)) === text(rows)).toBe(true);
  }
});
