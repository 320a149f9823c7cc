import * as enemy from 'gridwright/enemy';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';

type Form = (rows: string[]) => string | Uint8Array;

const lines = (rows: string[], end = '\n') => rows.map((row) => row + end).join('');
const cells = (row: string, separator: string, quote = '') =>
  [...row].map((cell) => quote + cell + quote).join(separator);
const table =
  (separator: string, quote = '') =>
  (rows: string[]) =>
    lines(
      rows.map((row) => cells(row, separator, quote)),
      '\r\n',
    );
const strings = (rows: string[], open = '"', close = open) => rows.map((row) => open + row + close).join(', ');
const nested = (rows: string[], separator: string, between: string, quote = '') =>
  `[${rows.map((row) => `[${cells(row, separator, quote)}]`).join(between)}]`;
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const escaped = (text: string) =>
  text.replace(/[^\w\s,"[\]]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The forms that all puzzles come in. */
export const FORMS: Record<string, Form> = {
  clean: (rows) => lines(rows),
  'UTF-8 bytes': (rows) => Buffer.from(lines(rows)),
  'UTF-8 with a mark': (rows) => Buffer.from(`\ufeff${lines(rows)}`),
  'a string with a mark': (rows) => `\ufeff${lines(rows)}`,
  'UTF-16LE': (rows) => utf16(lines(rows, '\r\n')),
  'UTF-16BE': (rows) => utf16(lines(rows)).swap16(),
  "Excel's Unicode text": (rows) => utf16(table('\t')(rows)),
  CRLF: (rows) => lines(rows, '\r\n'),
  CR: (rows) => lines(rows, '\r'),
  'no final newline': (rows) => rows.join('\n'),
  'blank lines': (rows) => `\n \n${lines(rows, '\n\n')}\t\n`,
  indented: (rows) => lines(rows.map((row) => `    ${row}`)),
  'indented by tabs': (rows) => lines(rows.map((row) => `\t${row}`)),
  'indented but for the first row': (rows) => rows.join('\n  '),
  'trailing spaces': (rows) => lines(rows.map((row, index) => row + ' '.repeat(index + 1))),
  'trailing tabs': (rows) => lines(rows, '\t\n'),
  'zero-width marks': (rows) => lines(rows.map((row) => `\u200b${cells(row, '\u200b')}`)),
  comments: (rows) => `# a "puzzle", [of] sorts\n${lines(rows, '\n  # 101\n')}`,
  'comments after rows': (rows) => lines(rows, '  # a row\n'),
  'a code fence': (rows) => `\`\`\`\n${lines(rows)}\`\`\`\n`,
  'a code fence with a language': (rows) => `~~~text\n${lines(rows)}~~~`,
  'lower case': (rows) => lines(rows).toLowerCase(),
  'upper case': (rows) => lines(rows).toUpperCase(),
  spaces: table(' '),
  'wide spaces': table('   '),
  'non-breaking spaces': table('\u00a0'),
  tabs: table('\t'),
  commas: table(','),
  'commas and spaces': table(', '),
  semicolons: table(';'),
  'quoted commas': table(',', '"'),
  'quoted semicolons': table(';', '"'),
  'quoted tabs': table('\t', '"'),
  "Excel's separator line": (rows) => `sep=;\r\n${table(';')(rows)}`,
  'a comment that a spreadsheet quoted': (rows) => `"# one, two",,\n${table(',')(rows)}`,
  'quoted lines': (rows) => lines(rows.map((row) => `"${row}"`)),
  'a bare list on many lines': (rows) => rows.map((row) => `"${row}"`).join(',\n'),
  JSON: (rows) => JSON.stringify(rows),
  'JSON on many lines': (rows) => JSON.stringify(rows, null, 2),
  'JSON with escapes': (rows) => escaped(JSON.stringify(rows)),
  'JSON of cells': (rows) =>
    JSON.stringify(
      rows.map((row) => [...row]),
      null,
      1,
    ),
  'a JSON record': (rows) => JSON.stringify({ id: 'a "]" b', grid: rows, answer: [[0]] }),
  'single quotes': (rows) => `[${strings(rows, "'")}]`,
  'curly quotes': (rows) => `[${strings(rows, '“', '”')}]`,
  'curly single quotes': (rows) => `[${strings(rows, '‘', '’')}]`,
  'a trailing comma': (rows) => `[\n${lines(rows.map((row) => `  "${row}", // a row`))}]`,
  'a JavaScript variable': (rows) => `var puzzle2 = [${strings(rows)}];`,
  'a variable on two lines': (rows) => `// a test\nconst grid: string[] =\n  [${strings(rows)}];\n`,
  'a call': (rows) => `console.log(solve([${strings(rows)}]));`,
  'a Java array': (rows) => `new String[] {${strings(rows)}}`,
  'a Java variable': (rows) => `String[] grid = new String[] {${strings(rows)}};`,
  'a Go slice': (rows) => `grid := []string{${strings(rows)}}`,
  'a Python tuple': (rows) => `grid = (${strings(rows, "'")},)`,
  'a caption': (rows) => `Input: [${strings(rows)}]`,
  'a caption and an output': (rows) => `Input: [${strings(rows, '“', '”')}]\nOutput: 2\n`,
  'a literal as inline code': (rows) => `\`[${strings(rows)}]\``,
  'a tuple': (rows) => `(${strings(rows)},)`,
  'a literal in a fence': (rows) => `\`\`\`js\nconst a = [${strings(rows)}];\n\`\`\`\n`,
  'printed rows': (rows) => lines(rows.map((row) => `[${cells(row, ', ', "'")}]`)),
  'NumPy strings': (rows) => nested(rows, ' ', '\n ', "'"),
};

/** In these forms a column can be read in two ways, and is refused. */
export const WIDE_FORMS: Record<string, Form> = {
  'a bare list': (rows) => strings(rows),
  'floats in a table': (rows) => table(',')(rows).replace(/[012]/g, '$&.0'),
};

export const NUMBER_FORMS: Record<string, Form> = {
  'JSON numbers': (rows) => nested(rows, ',', ','),
  'numbers on many lines': (rows) => `var puzzle2 = ${nested(rows, ', ', ',\n  ')};`,
  'a C array': (rows) => `int grid[3][4] = ${nested(rows, ', ', ', ').replace(/\[/g, '{').replace(/]/g, '}')};`,
  NumPy: (rows) => nested(rows, ' ', '\n '),
  'NumPy floats': (rows) => nested(rows, ' ', '\n ').replace(/\d/g, '$&.'),
  "NumPy's repr": (rows) => `array(${nested(rows, ', ', ',\n       ')}, dtype=int8)`,
  'a title': (rows) => `Level 10\n${lines(rows)}`,
  'an underlined title': (rows) => `**Puzzle** #3 (hard)\n=====\n\n${lines(rows)}`,
  'a title above a fence': (rows) => `Here is my grid:\n\`\`\`\n${lines(rows)}\`\`\`\n`,
  'a title above a fence and words below': (rows) => `Here is my grid:\n\`\`\`\n${lines(rows)}\`\`\`\nThanks!\n`,
  'a title above a table': (rows) => `Level 10,,,\r\n,,,\r\n${table(',')(rows)}`,
  'a title above a literal': (rows) => `Example 1\nInput: [${strings(rows)}]`,
};

/** Each puzzle with a wide grid, a row and a column. */
export const PUZZLES = [
  { name: 'logic', puzzle: logic, grids: [['|3&.<v', '.^>UDL', 'RTWEAO'], ['.|3'], ['T', 'v', '.']], forms: FORMS },
  {
    name: 'toggle',
    puzzle: toggle,
    grids: [['1001', '0110', '0111'], ['101'], ['0', '1', '0']],
    forms: { ...FORMS, ...NUMBER_FORMS },
  },
  {
    name: 'enemy',
    puzzle: enemy,
    grids: [['0000', '1000', '0022'], ['102'], ['2', '0', '1']],
    forms: { ...FORMS, ...NUMBER_FORMS },
  },
];
