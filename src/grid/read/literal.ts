import { describeValue } from '../arguments.js';
import type { GridwrightError } from '../error.js';
import { NO_TILE } from './alphabet.js';
import type { Builder } from './builder.js';
import {
  byteLength,
  COMMA,
  closerOf,
  codeAt,
  isCloser,
  isLineBreak,
  isOpener,
  isQuote,
  isSpace,
  lineEnd,
  skipSpaces,
  skipZeroFraction,
} from './characters.js';
import { escapeAt, RowReader } from './row.js';
import { skipTrivia } from './trivia.js';

/** Reads an array literal of any common language. It has rows and cells and nothing deeper, so nothing recurses. */
export class LiteralReader {
  private readonly bytes: Uint8Array;
  private readonly rows: RowReader;

  constructor(
    private readonly grid: Builder,
    private at: number,
  ) {
    this.bytes = grid.source.bytes;
    this.rows = new RowReader(grid);
  }

  /** Returns where the literal ends. */
  read(): number {
    const { source } = this.grid;
    const start = this.at;
    if (!isOpener(this.code)) return this.readBareRows();
    const first = codeAt(this.bytes, skipTrivia(source, start + 1));
    if (!isOpener(first) && this.isFollowedByList()) return this.readBareRows();
    if (isOpener(first) || isQuote(first) || isCloser(first)) this.readList(this.readRow);
    else this.readFlatList();
    return this.at;
  }

  private get code(): number {
    return codeAt(this.bytes, this.at);
  }

  private skipTrivia(): void {
    this.at = skipTrivia(this.grid.source, this.at, this.grid.listener);
  }

  /** Whether this list is only the first of several, as when a program prints a row at a time. */
  private isFollowedByList(): boolean {
    const { bytes } = this;
    const closer = bytes.indexOf(closerOf(this.code), this.at);
    if (closer < 0) return false;
    const after = skipTrivia(this.grid.source, closer + 1);
    return bytes[bytes[after] === COMMA ? skipTrivia(this.grid.source, after + 1) : after] === this.code;
  }

  /** Rows without brackets around them all: `"000", "100"`. */
  private readBareRows(): number {
    const startsRow = isOpener(this.code) ? isOpener : isQuote;
    let commas: boolean | undefined;
    for (;;) {
      this.readRow();
      const comma = this.skipComma();
      if (!startsRow(this.code)) return this.at;
      commas ??= comma;
      if (comma !== commas) throw this.mixedCommas();
    }
  }

  private readFlatList(): void {
    const { source } = this.grid;
    const start = this.at;
    this.readRow();
    if (lineEnd(this.bytes, start) < this.at) {
      const message = 'this list may be one row or several: put brackets around each row, as in [[1, 0], [0, 1]]';
      throw source.error(start, 'ambiguous', message);
    }
    source.note(start, 'read the list as one row; for several, put brackets around each row');
  }

  /** Reads items up to the closing bracket. Commas part them all, or, as NumPy prints, none. */
  private readList(readItem: (this: LiteralReader) => void): void {
    const opener = this.at;
    const closer = closerOf(this.bytes[this.at++]);
    this.skipTrivia();
    let commas: boolean | undefined;
    while (this.code !== closer) {
      if (this.at >= this.bytes.length) throw this.grid.source.error(opener, 'syntax', 'this bracket is never closed');
      if (isCloser(this.code)) throw this.expected(String.fromCharCode(closer));
      readItem.call(this);
      const comma = this.skipComma();
      commas ??= comma;
      if (comma !== commas && !isCloser(this.code) && this.at < this.bytes.length) throw this.mixedCommas();
    }
    this.at++;
  }

  private skipComma(): boolean {
    this.skipTrivia();
    if (this.code !== COMMA) return false;
    this.at++;
    this.skipTrivia();
    return true;
  }

  private readRow(): void {
    const start = this.at;
    if (isOpener(this.code)) {
      this.readList(this.readCell);
      this.grid.endRow(start);
    } else if (isQuote(this.code)) {
      const inside = start + byteLength(this.code);
      this.rows.readString(inside, this.skipString());
    } else throw this.expected('a row, in quotes or in brackets');
  }

  /** Moves past a string, and returns where its closing quote is. */
  private skipString(): number {
    const start = this.at;
    do {
      this.at += byteLength(this.code);
      if (this.at >= this.bytes.length || isLineBreak(this.code)) {
        throw this.grid.source.error(start, 'syntax', 'this quote is never closed');
      }
    } while (!isQuote(this.code));
    const end = this.at;
    this.at += byteLength(this.code);
    return end;
  }

  private readCell(): void {
    const { grid, bytes } = this;
    const start = this.at;
    if (isOpener(this.code)) {
      throw grid.source.error(start, 'syntax', 'the brackets nest too deep: a grid is a list of rows of tiles');
    }
    if (isQuote(this.code)) {
      const inside = skipSpaces(bytes, start + byteLength(this.code));
      const end = this.skipString();
      if (inside === end) grid.addEmptyCell(start);
      else if (skipSpaces(bytes, this.readTile(inside)) !== end) throw this.crowded(start);
    } else if (this.code === COMMA) throw this.expected('a tile');
    else {
      this.at = this.readTile(start);
      if (grid.alphabet.tileOf(this.code) !== NO_TILE) throw this.crowded(start);
      const ends = this.code === COMMA || isSpace(this.code) || isLineBreak(this.code) || isCloser(this.code);
      if (!ends && this.at < bytes.length) throw this.expected('a comma or a closing bracket');
    }
  }

  /** Returns where the tile ends. */
  private readTile(at: number): number {
    const { grid, bytes } = this;
    const escaped = escapeAt(bytes, at);
    const code = escaped ?? codeAt(bytes, at);
    const value = grid.alphabet.tileOf(code);
    if (value === NO_TILE) throw grid.unknownSymbol(at, undefined, code);
    grid.add(value, at);
    const end = at + (escaped === undefined ? byteLength(code) : '\\u0000'.length);
    return grid.alphabet.numeric ? skipZeroFraction(bytes, end) : end;
  }

  private crowded(at: number): GridwrightError {
    const message = 'this cell holds more than one symbol: give each tile a cell, or list whole rows in quotes';
    return this.grid.source.error(at, 'syntax', message);
  }

  private mixedCommas(): GridwrightError {
    return this.grid.source.error(this.at, 'syntax', 'a comma is missing: some items have one between them, some not');
  }

  private expected(what: string): GridwrightError {
    const [found] = this.grid.source.text(this.at, this.at + 4);
    return this.grid.source.error(this.at, 'syntax', `expected ${what}, not ${describeValue(found)}`);
  }
}
