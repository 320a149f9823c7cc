import type { GridwrightError } from '../error.js';
import { NO_TILE } from './alphabet.js';
import { type Builder, COMMENT_ADVICE } from './builder.js';
import {
  byteLength,
  COMMA,
  codeAt,
  HASH,
  isInvisible,
  isQuote,
  isSpace,
  SEMICOLON,
  skipZeroFraction,
  startsWith,
  TAB,
} from './characters.js';

const NONE = -1;
const ESCAPE_LENGTH = 6;

/** The columns of a tab-separated file that belong to the grid, from 0. Those outside are indentation. */
export interface TabColumns {
  readonly first: number;
  readonly last: number;
}

/** Reads one row at a time: its tiles run together, or spaced out, or one to a delimited cell. */
export class RowReader {
  /** Set where tabs delimit cells. Otherwise they are white space. */
  tabColumns: TabColumns | undefined;
  private start = 0;
  private isLine = false;
  private delimiter = NONE;
  private column = 0;
  private tilesInCell = 0;
  /** Where the open quote is, and how many cells there were before it. */
  private quote = NONE;
  private countAtQuote = 0;
  /** The spaces since the last tile, and a hash of all such gaps in the row. */
  private gap = 0;
  private spacing = 0;
  /** Where two tiles first touch, and where two are first apart. A row may do either, but not both. */
  private touching = NONE;
  private apart = NONE;

  constructor(private readonly grid: Builder) {}

  /** Reads a line of a file, which may end in a comment. */
  readLine(start: number, end: number): void {
    this.read(start, end, true);
  }

  /** Reads the inside of a string, where nothing is indentation. */
  readString(start: number, end: number): void {
    const { grid } = this;
    const { bytes } = grid.source;
    if (bytes[start] === HASH) {
      grid.listener.onComment?.(grid.source, start, end);
      return;
    }
    this.read(start, end, false);
    if (this.delimiter === NONE && (this.gap > 0 || isSpace(codeAt(bytes, start)))) grid.suspectSpaces(start);
  }

  private read(start: number, end: number, isLine: boolean): void {
    this.start = start;
    this.isLine = isLine;
    this.delimiter = this.quote = this.touching = this.apart = NONE;
    this.column = this.tilesInCell = this.gap = this.spacing = 0;
    let at = start;
    while (at < end) at = this.step(at, end);
    if (this.quote !== NONE) throw this.grid.source.error(this.quote, 'syntax', 'this quote is never closed');
    if (this.delimiter !== NONE) this.endCell(end);
    else if (this.touching !== NONE && this.apart !== NONE) throw this.unevenlySpaced();
    this.grid.endRow(start, this.delimiter === NONE ? this.spacing : 0);
  }

  /** Takes the character at `at`, and returns where the next one is. */
  private step(at: number, end: number): number {
    const { grid } = this;
    const code = codeAt(grid.source.bytes, at);
    const next = at + byteLength(code);
    const value = grid.alphabet.tileOf(code);
    if (value !== NO_TILE) {
      this.addTile(value, at);
      return grid.alphabet.numeric ? this.skipFraction(next, end) : next;
    }
    if (code === COMMA || code === SEMICOLON || (code === TAB && (this.tabColumns || !this.isLine))) {
      return this.delimit(code, at, end);
    }
    if (isSpace(code)) this.addSpace(code);
    else if (isQuote(code)) this.toggleQuote(at);
    else if (code === HASH && this.isComment(at, end)) {
      grid.listener.onComment?.(grid.source, at, end);
      return end;
    } else return this.readEscape(at);
    return next;
  }

  private addTile(value: number, at: number): void {
    if (this.tilesInCell++ > 0) {
      if (this.gap === 0 && this.touching === NONE) this.touching = at;
      if (this.gap > 0 && this.apart === NONE) this.apart = at;
    }
    this.spacing = (Math.imul(this.spacing, 31) + this.gap) | 0;
    this.gap = 0;
    this.grid.add(value, at);
  }

  private addSpace(code: number): void {
    if (isInvisible(code)) return;
    this.gap++;
    this.grid.spaced = true;
  }

  /** Skips the `.0` of `1.0`, but not where that is the whole row: it may as well be three tiles. */
  private skipFraction(at: number, end: number): number {
    if (this.grid.source.bytes[at] !== 0x2e) return at;
    const after = skipZeroFraction(this.grid.source.bytes, at);
    const isWholeRow = after >= end && this.tilesInCell === 1 && this.delimiter === NONE;
    return after === at + 1 || isWholeRow ? at : after;
  }

  private readEscape(at: number): number {
    const { grid } = this;
    const code = escapeAt(grid.source.bytes, at);
    if (this.isLine || code === undefined) throw grid.unknownSymbol(at, this.isLine ? this.start : undefined);
    const value = grid.alphabet.tileOf(code);
    if (value !== NO_TILE) this.addTile(value, at);
    else if (isSpace(code)) this.addSpace(code);
    else throw grid.unknownSymbol(at, undefined, code);
    return at + ESCAPE_LENGTH;
  }

  private toggleQuote(at: number): void {
    const { grid } = this;
    if (this.quote === NONE) {
      this.quote = at;
      this.countAtQuote = grid.count;
      return;
    }
    if (grid.count === this.countAtQuote) {
      grid.addEmptyCell(this.quote);
      this.tilesInCell++;
    }
    this.quote = NONE;
  }

  /** A comment after a row stands apart. Among spaced tiles it also has a word in it, unlike the wall in `. # .`. */
  private isComment(at: number, end: number): boolean {
    const text = this.grid.source.text(at + 1, Math.min(end, at + 200));
    return this.isLine && this.gap > 0 && (this.touching !== NONE || /[^\s#,;]{2}/.test(text));
  }

  private delimit(delimiter: number, at: number, end: number): number {
    const { source } = this.grid;
    if (this.quote !== NONE) throw this.crowded(at);
    if (this.delimiter === NONE && this.touching !== NONE && isPadding(source.bytes, at, end)) return end;
    if (this.delimiter !== NONE && this.delimiter !== delimiter) {
      const message = 'this row has two kinds of separator: use one between cells, and put each row on its own line';
      throw source.error(at, 'ambiguous', message);
    }
    this.delimiter = delimiter;
    this.endCell(at);
    return at + 1;
  }

  private endCell(at: number): void {
    if (this.tilesInCell > 1) throw this.crowded(Math.max(this.touching, this.apart, this.start));
    const columns = this.delimiter === TAB ? this.tabColumns : undefined;
    const isMargin = columns !== undefined && (this.column < columns.first || this.column > columns.last);
    if (this.tilesInCell === 0 && !isMargin) this.grid.addEmptyCell(at);
    this.column++;
    this.tilesInCell = 0;
  }

  private crowded(at: number): GridwrightError {
    const message = 'this cell holds several tiles: give each tile a cell, or put each row on its own line';
    return this.grid.source.error(at, 'ambiguous', message);
  }

  private unevenlySpaced(): GridwrightError {
    const { source, alphabet, spaceAdvice } = this.grid;
    const advice = [
      alphabet.empty === undefined ? 'space all tiles or none' : spaceAdvice,
      'put each row on its own line',
      ...(this.isLine ? [COMMENT_ADVICE] : []),
    ];
    return source.error(this.apart, 'ambiguous', `only some tiles of this row are spaced apart; ${advice.join('; ')}`);
  }
}

/** A spreadsheet pads a row that it holds in one cell. */
function isPadding(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && (bytes[at] === COMMA || isSpace(bytes[at]))) at++;
  return at === end;
}

/** The character of a `\u2191` escape, as JSON writers spell arrows, `<` and `&`. */
export function escapeAt(bytes: Uint8Array, at: number): number | undefined {
  if (!startsWith(bytes, at, '\\u')) return undefined;
  const digits = String.fromCharCode(...bytes.subarray(at + 2, at + ESCAPE_LENGTH));
  return /^[\da-f]{4}$/i.test(digits) ? Number.parseInt(digits, 16) : undefined;
}
