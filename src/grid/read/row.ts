import { type Builder, COMMENT_ADVICE } from './builder.js';
import {
  byteLength,
  codeAt,
  DOT,
  escapeAt,
  HASH,
  isDigit,
  isInvisible,
  isQuote,
  isSpace,
  SPACE,
} from './characters.js';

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
const CROWDED = 'this cell holds several tiles: give each tile a cell, or put each row on its own line';
const TWO_KINDS = 'this row has two kinds of separator: use one between cells, and put each row on its own line';

/** Reads the inside of a string, which is a row or a comment. */
export function readString(grid: Builder, start: number, end: number): void {
  if (grid.source.bytes[start] === HASH) grid.listener.onComment?.(grid.source, start, end);
  else readRow(grid, start, end, IN_STRING);
}

/** Reads one row strictly: its tiles run together, or spaced out, or one to a delimited cell. */
export function readRow(grid: Builder, start: number, end: number, layout: Layout): void {
  const { source } = grid;
  const { bytes } = source;
  const { delimiters, first, last } = layout;
  const isLine = layout !== IN_STRING;
  let [delimiter, column, tilesInCell] = [NONE, 0, 0];
  // Where the open quote is, and how many cells there were before it.
  let [quote, countAtQuote] = [NONE, 0];
  // The spaces since the last tile, and a hash of all such gaps in the row.
  let [gap, spacing] = [0, 0];
  // Where two tiles first touch, and where two are first apart. A row may do either, but not both.
  let [touching, apart] = [NONE, NONE];

  for (let at = start, next = at; at < end && !(layout.hasRemarks && column > last); at = next) {
    const code = codeAt(bytes, at);
    const after = at + byteLength(code);
    const isDelimiter = code !== SPACE && !isDigit(code) && delimiters.includes(String.fromCharCode(code));
    next = isDelimiter || code === SPACE ? at : grid.readTile(at);
    if (next > at) {
      // `1.` and a lone `1.0` may as well be tiles, with dots for the empty ones.
      const isLone = next >= end && tilesInCell === 0 && delimiter === NONE && next - after < '.0e+0'.length;
      if (next > after && bytes[after] === DOT && (isLone || next === after + 1)) throw grid.unknownSymbol(after);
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
    } else if (isQuote(code)) {
      if (quote !== NONE && grid.count === countAtQuote && column >= first && column <= last) {
        grid.addEmptyCell(quote);
        tilesInCell++;
      }
      quote = quote === NONE ? at : NONE;
      countAtQuote = grid.count;
    } else if (
      isLine &&
      gap > 0 &&
      code !== SPACE &&
      ((code === HASH && touching !== NONE) || source.match(at, COMMENT))
    ) {
      if (code === HASH) grid.listener.onComment?.(source, at, end);
      break;
    } else {
      const space = isSpace(code) ? undefined : escapeAt(bytes, at);
      if (!isSpace(space?.code ?? code)) throw grid.unknownSymbol(at, isLine ? start : undefined, space?.code);
      if (!isInvisible(space?.code ?? code)) gap++;
      grid.spaced ||= gap > 0;
      next = space?.end ?? next;
    }
  }
  if (quote !== NONE) throw source.error(quote, 'syntax', 'this quote is never closed');
  if (delimiter !== NONE && tilesInCell > 1) throw source.error(Math.max(touching, apart), 'ambiguous', CROWDED);
  if (delimiter !== NONE && tilesInCell === 0 && column <= last) grid.addEmptyCell(end);
  if (touching !== NONE && apart !== NONE) {
    const advice = `${grid.alphabet.spaceAdvice}; put each row on its own line${isLine ? `; ${COMMENT_ADVICE}` : ''}`;
    throw source.error(apart, 'ambiguous', `only some tiles of this row are spaced apart; ${advice}`);
  }
  grid.endRow(start, delimiter === NONE ? spacing : 0);
  // In a string, nothing is indentation.
  if (!isLine && delimiter === NONE && (gap > 0 || isSpace(codeAt(bytes, start)))) grid.suspectSpaces(start);
}
