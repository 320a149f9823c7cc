import { describeValue } from '../arguments.js';
import type { Grid } from '../grid.js';
import type { Alphabet } from './alphabet.js';
import { Builder, COMMENT_ADVICE, type Listener } from './builder.js';
import { isOpener, lineEnd, nextLine } from './characters.js';
import { checkSuffix, findLiteral } from './code.js';
import { LineReader } from './lines.js';
import { LiteralReader } from './literal.js';
import { findMembers, type Range } from './record.js';
import type { Source } from './source.js';
import { isDivider, isTitle, LONGEST_TITLE } from './title.js';
import { skipTrivia } from './trivia.js';

const MOST_TITLES = 20;

/** Reads a text in any form. If it is a JSON record, the grid is the first of `fields` that it has. */
export function readText(source: Source, alphabet: Alphabet, listener: Listener, fields: readonly string[]): Grid {
  // A line of n separators holds n + 1 cells.
  const grid = new Builder(source, alphabet, source.bytes.length + 1, listener);
  const start = alphabet.numeric ? skipTitles(grid) : 0;
  const content = skipTrivia(source, start);
  const members = findMembers(source, content);
  const literal = members ? undefined : findLiteral(grid, content);
  if (members || literal !== undefined) skipTrivia(source, start, listener);
  if (members) readRecord(grid, content, members, fields);
  else if (literal !== undefined) checkSuffix(grid, new LiteralReader(grid, literal).read());
  else {
    new LineReader(grid, start).read();
    if (!alphabet.numeric) noteWordAsRow(grid, content);
  }
  return grid.finish();
}

function readRecord(grid: Builder, start: number, members: Map<string, Range>, fields: readonly string[]): void {
  const { source, listener } = grid;
  const rows = fields.map((field) => members.get(field)).find(Boolean);
  if (!rows) throw source.error(start, 'empty', `no grid found: this record has no "${fields[0]}"`);
  const isList = isOpener(source.bytes[rows.start]);
  if (!isList || skipTrivia(source, new LiteralReader(grid, rows.start).read()) !== rows.end) {
    throw source.error(rows.start, 'syntax', 'expected a list of rows');
  }
  for (const [name, value] of members) listener.onMember?.(name, source, value.start, value.end);
}

/** Skips the lines of words above a grid of digits, and returns where the rest starts. */
function skipTitles(grid: Builder): number {
  const { source, alphabet } = grid;
  const { bytes } = source;
  const lines: { readonly at: number; readonly text: string }[] = [];
  let at = skipTrivia(source, 0);
  for (; at < bytes.length && lines.length < MOST_TITLES; at = skipTrivia(source, lineEnd(bytes, at))) {
    const text = source.restOfLine(at, LONGEST_TITLE);
    if (/^[\s,;"']*\d[\d\s,;."'e+]*$|^\{/.test(text) || findLiteral(grid, at) !== undefined) break;
    lines.push({ at, text });
  }
  // A title has something below it.
  if (at === bytes.length) at = lines.pop()?.at ?? at;
  if (lines.length === 0) return 0;

  const width = alphabet.countTiles(source.restOfLine(at, LONGEST_TITLE).replace(/\.\d*(e\+00)?/g, ''));
  let start = 0;
  for (const { at, text } of lines) {
    const isFiller = /^"#|^sep=.$/.test(text) || (start > 0 && isDivider(text));
    if (!isFiller && !isTitle(text, width, alphabet)) break;
    if (!isFiller) source.note(at, `skipped the title ${describeValue(text.trim())}`);
    start = nextLine(bytes, at);
  }
  return start;
}

/** `Level` and `Rule` are made of tiles. Such a line is a row, but its author may not know. */
function noteWordAsRow({ source, height }: Builder, at: number): void {
  if (height < 2 || !source.options.onNote) return;
  const line = source.restOfLine(at, 40).trim();
  if (/^[A-Z][a-z]{3,}$/.test(line) && /[aeou]/.test(line))
    source.note(at, `read "${line}" as tiles; ${COMMENT_ADVICE}`);
}
