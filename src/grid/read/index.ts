// The one reader of grids: it finds the grid in a text, then reads it strictly. Every guess is made in find/.
// docs/input.md lists the forms that it takes.

import { badArgument } from '../arguments.js';
import type { ErrorDetails, GridwrightError } from '../error.js';
import type { Grid, GridInput } from '../grid.js';
import type { Alphabet } from './alphabet.js';
import { Builder, COMMENT_ADVICE, type Listener } from './builder.js';
import { isOpener } from './characters.js';
import { findLiteral } from './find/code.js';
import { readHead } from './find/head.js';
import { findHeading } from './find/heading.js';
import { uncomment } from './find/margin.js';
import { skipAfterword } from './find/prose.js';
import { BARE_TABLE, findTable } from './find/table.js';
import { readLines } from './lines.js';
import { LiteralReader } from './literal.js';
import { isBytes, isText, openSource, type ReadOptions, requireReadOptions, type Source } from './source.js';
import { skipTrivia } from './trivia.js';
import { checkGrid, readRows } from './values.js';

export { Alphabet } from './alphabet.js';
export { decodeText, errorAt, READ_OPTIONS, type ReadOptions } from './source.js';

/** Reads a grid in any form. One that is already parsed is checked and passed through. */
export function readGrid(
  input: GridInput,
  alphabet: Alphabet,
  options: ReadOptions,
  listener: Listener = {},
  fields: readonly string[] = ['grid'],
): Grid {
  requireReadOptions(options);
  if (Array.isArray(input)) return readRows(input, alphabet, options, listener);
  if (isText(input)) return readText(openSource(input, options), alphabet, listener, fields);
  if (isBytes((input as Grid | undefined)?.cells)) return checkGrid(input as Grid, alphabet, options);
  throw badArgument(fields[0], 'a text, its bytes, an array of rows or a parsed grid', input);
}

/** In a JSON record, the grid is the first of `fields` that it has. */
function readText(text: Source, alphabet: Alphabet, listener: Listener, fields: readonly string[]): Grid {
  // Three rows alike, or one that is too long for a word or a size, leave nothing to find.
  const opening = text
    .match(skipTrivia(text, 0), /^(\S{2,}\r?\n){3}|^\S{40}|^(\S{2,}\r?\n){0,2}(\S{2,})?$/)
    .match(/\S+/g);
  const isPlain = opening?.every((row) => row.length === opening[0].length && alphabet.countTiles(row) === row.length);
  const source = isPlain ? text : uncomment(text, alphabet);
  const start = skipTrivia(source, 0);
  // A line of n separators holds n + 1 cells.
  const grid = new Builder(source, alphabet, source.bytes.length + 1, listener);
  const head = isPlain ? undefined : readHead(source, start, alphabet);
  const heading = findHeading(grid, head?.lines ?? []);
  const { code, top } = heading;
  if (!code) {
    readLines(grid, head ? findTable(grid, head.lines, head.delimiters, heading) : BARE_TABLE);
    // `Level` and `Rule` are made of tiles. Such a line is a row, but its author may not know.
    const word = !alphabet.numeric && top === 0 && source.match(start, /^(?=.*[aeou])[A-Z][a-z]{3,}(?= *[\r\n])/);
    if (word && grid.height > 1) source.note(start, `read "${word}" as tiles; ${COMMENT_ADVICE}`);
  } else if ('brackets' in code) skipAfterword(grid, new LiteralReader(grid, code).read(0));
  else {
    skipTrivia(source, 0, listener);
    const rows = fields.map((field) => code.get(field)).find(Boolean);
    if (!rows) throw source.error(start, 'empty', `no grid found: this record has no "${fields[0]}"`);
    const literal = isOpener(source.bytes[rows.start]) && findLiteral(grid, rows.start);
    const end = literal && new LiteralReader(grid, literal).read(rows.start, rows.end);
    if (end !== rows.end) throw source.error(rows.start, 'syntax', 'expected a list of rows');
    for (const [name, value] of code) listener.onMember?.(name, source, value.start, value.end);
  }
  return grid.finish();
}

/** Where a cell of a grid is in its text. Keeping every place would cost more than the grid, so it is read again. */
export function locateCell(input: GridInput, alphabet: Alphabet, { file }: ReadOptions, index: number): ErrorDetails {
  try {
    if (isText(input)) readGrid(input, alphabet, { file }, { mostCells: index });
  } catch (stop) {
    return stop as GridwrightError;
  }
  return { place: { file } };
}
