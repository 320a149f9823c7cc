import type { Grid } from '../grid.js';
import type { Alphabet } from './alphabet.js';
import { Builder, COMMENT_ADVICE, type Listener } from './builder.js';
import { isOpener } from './characters.js';
import { findLiteral } from './find/code.js';
import { findGrid, uncomment } from './find/index.js';
import { skipAfterword } from './find/prose.js';
import { readLines } from './lines.js';
import { LiteralReader } from './literal.js';
import type { Source } from './source.js';
import { skipTrivia } from './trivia.js';

/** Finds the grid in a text, then reads it. In a JSON record, the grid is the first of `fields` that it has. */
export function readText(text: Source, alphabet: Alphabet, listener: Listener, fields: readonly string[]): Grid {
  const source = uncomment(text, alphabet);
  // A line of n separators holds n + 1 cells.
  const grid = new Builder(source, alphabet, source.bytes.length + 1, listener);
  const found = findGrid(grid);
  if ('table' in found) {
    readLines(grid, found.table);
    // `Level` and `Rule` are made of tiles. Such a line is a row, but its author may not know.
    const start = alphabet.numeric || found.table.body > 0 || grid.height < 2 ? -1 : skipTrivia(source, 0);
    const word = start >= 0 && source.match(start, /^(?=.*[aeou])[A-Z][a-z]{3,}(?= *[\r\n])/);
    if (word) source.note(start, `read "${word}" as tiles; ${COMMENT_ADVICE}`);
  } else if ('literal' in found) skipAfterword(grid, new LiteralReader(grid, found.literal).read(0));
  else {
    skipTrivia(source, 0, listener);
    const rows = fields.map((field) => found.members.get(field)).find(Boolean);
    if (!rows) throw source.error(found.start, 'empty', `no grid found: this record has no "${fields[0]}"`);
    const literal = isOpener(source.bytes[rows.start]) && findLiteral(grid, rows.start);
    const end = literal && new LiteralReader(grid, literal).read(rows.start, rows.end);
    if (end !== rows.end) throw source.error(rows.start, 'syntax', 'expected a list of rows');
    for (const [name, value] of found.members) listener.onMember?.(name, source, value.start, value.end);
  }
  return grid.finish();
}
