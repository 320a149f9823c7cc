import { type Builder, COMMENT_ADVICE, SPACE_ADVICE } from './builder.js';
import * as char from './characters.js';

/** How a row is cut into cells. Columns count from 0; those before `first` and after `last` are empty. */
export interface Layout {
  readonly delimiters: string;
  readonly first: number;
  readonly last: number;
  /** Whether words follow the last column. */
  readonly hasRemarks?: boolean;
}

const NONE = -1;
const IN_STRING: Layout = { delimiters: ',;\t', first: 0, last: Infinity };
/** A comment among spaced tiles has a word in it, unlike the wall in `. # .`. */
const COMMENT = /^(#|\/\/).*[^\s#,;]{2}/;
export const CROWDED = 'this cell holds several tiles: give each tile a cell, or put each row on its own line';
const TWO_KINDS = 'this row has two kinds of separator: use one between cells, and put each row on its own line';

/** Reads the inside of a string: a comment, a row, or rows with `\n` between them. */
export function readString(grid: Builder, start: number, end: number): void {
  const { source, listener } = grid;
  if (source.bytes[start] === char.HASH) listener.onComment?.(source, start, end);
  else for (let at = readRow(grid, start, end, IN_STRING); at < end; ) at = readRow(grid, at, end, IN_STRING);
}

/** Reads one row strictly: its tiles run together, spaced out, or one to a cell. Returns where the next starts. */
export function readRow(grid: Builder, start: number, end: number, layout: Layout): number {
  const { source } = grid;
  const { bytes } = source;
  const { delimiters, first, last } = layout;
  const isLine = layout !== IN_STRING;
  let [delimiter, column, tilesInCell, nextRow] = [NONE, 0, 0, end];
  // Where the open quote is, and how many cells there were before it.
  let [quote, countAtQuote] = [NONE, 0];
  // The spaces since the last tile, and a hash of all such gaps in the row.
  let [gap, spacing] = [0, 0];
  // Where two tiles first touch, and where two are first apart. A row may do either, but not both.
  let [touching, apart] = [NONE, NONE];

  for (let at = start, next = at; at < end && !(layout.hasRemarks && column > last); at = next) {
    const code = char.codeAt(bytes, at);
    const after = at + char.byteLength(code);
    const isDelimiter = code !== char.SPACE && !char.isDigit(code) && delimiters.includes(String.fromCharCode(code));
    next = isDelimiter || code === char.SPACE ? at : grid.readTile(at);
    if (next > at) {
      // `1.` and a lone `1.0` may as well be tiles, with dots for the empty ones.
      const isLone = next >= end && tilesInCell === 0 && delimiter === NONE && next - after < '.0e+0'.length;
      if (next > after && bytes[after] === char.DOT && (isLone || next === after + 1)) throw grid.unknownSymbol(after);
      if (tilesInCell > 0 && gap === 0 && touching === NONE) touching = at;
      if (tilesInCell++ > 0 && gap > 0 && apart === NONE) apart = at;
      spacing = (Math.imul(spacing, 31) + gap) | 0;
      gap = 0;
      continue;
    }
    next = after;
    // A single column holds whole rows, as does a first cell that a spreadsheet has padded.
    if (isDelimiter && first === last) gap++;
    else if (isDelimiter) {
      if (delimiter === NONE && touching !== NONE && quote === NONE && /^[,\s]*$/.test(source.text(at, end))) break;
      if (quote !== NONE || tilesInCell > 1) throw source.error(Math.max(touching, apart, quote), 'ambiguous', CROWDED);
      if (delimiter !== NONE && delimiter !== code && code < 0x80) throw source.error(at, 'ambiguous', TWO_KINDS);
      if (tilesInCell === 0 && column >= first && column <= last) grid.addEmptyCell(at);
      delimiter = code;
      tilesInCell = 0;
      column++;
    } else if (char.isQuote(code)) {
      if (quote !== NONE && grid.count === countAtQuote && column >= first && column <= last) {
        grid.addEmptyCell(quote);
        tilesInCell++;
      }
      quote = quote === NONE ? at : NONE;
      countAtQuote = grid.count;
    } else {
      const escaped = code === char.BACKSLASH ? char.escapeAt(bytes, at) : undefined;
      const meant = escaped?.code ?? code;
      next = escaped?.end ?? next;
      if (char.isSpace(meant) && !char.isInvisible(meant)) gap++;
      if (char.isSpace(meant)) continue;
      const isComment = isLine && gap > 0 && ((code === char.HASH && touching !== NONE) || source.match(at, COMMENT));
      if (meant === char.LF && !isLine) nextRow = next;
      else if (!isComment) throw grid.unknownSymbol(at, isLine ? start : undefined, meant === char.LF ? code : meant);
      else if (code === char.HASH) grid.listener.onComment?.(source, at, end);
      break;
    }
  }
  if (quote !== NONE) throw source.error(quote, 'syntax', 'this quote is never closed');
  if (delimiter !== NONE && tilesInCell > 1) throw source.error(Math.max(touching, apart), 'ambiguous', CROWDED);
  if (delimiter !== NONE && tilesInCell === 0 && column <= last) grid.addEmptyCell(end);
  if (touching !== NONE && apart !== NONE) {
    const spaces = grid.alphabet.empty === undefined ? 'space all tiles or none' : SPACE_ADVICE;
    const advice = `${spaces}; put each row on its own line${isLine ? `; ${COMMENT_ADVICE}` : ''}`;
    throw source.error(apart, 'ambiguous', `only some tiles of this row are spaced apart; ${advice}`);
  }
  grid.endRow(start, delimiter === NONE ? spacing : 0);
  // In a string, nothing is indentation.
  if (!isLine && delimiter === NONE && (gap > 0 || char.isSpace(char.codeAt(bytes, start)))) grid.suspectSpaces(start);
  return nextRow;
}
