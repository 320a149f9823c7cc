import { describeValue } from '../arguments.js';
import type { Builder } from './builder.js';
import * as char from './characters.js';
import { type Bracket, insideOf, type Nesting, readLead } from './find/code.js';
import { CROWDED, readString } from './row.js';
import { skipTrivia } from './trivia.js';

const NUMBER_TYPE = /^(_?[iuf](8|16|32|64|size)|[uU]?L|[uUfFdn])\b/;
/** What changes no value: a conversion, the bar of ML's `|]`, and the comments of Haskell, Lua, MATLAB and Lisp. */
const HARMLESS = /^(\.(to(?!Rev|Sort)\w+|into)\(\)|(--|%+|;;+) +[a-z].*|\|(?=\]))/i;
/** What may close the statement: a named argument that says nothing of the order of cells, or a type. */
const NAMED = /^,\s*(dtype|device|requires_grad|shape|columns|index) ?= ?(\([\d, ]*\)|\[[^[\]]*\]|[\w.:'"<]+)/;
const CLOSING = /^(as const|::[\w [\]]+|[,;`>)]|\.(?!\S)|\.to(Be|Equal)\(.*)/;
const UNEVEN = 'a comma is missing, or the brackets are uneven: all items must be parted alike';
const ROW_OR_ROWS = 'this list may be one row or several: put brackets around each row, as in [[1, 0], [0, 1]]';
const ONE_ROW = 'one row; for several, put brackets around each row';

/** Reads the rows of a nested list strictly: whatever stands between two of them must stand between all. */
export class LiteralReader {
  constructor(
    private readonly grid: Builder,
    private readonly literal: Nesting,
    private readonly source = grid.source,
    private readonly bytes = source.bytes,
    private readonly open = [...literal.brackets],
    private at = literal.start,
  ) {}

  /** Reads the literal and the comments from `start` on. Returns where its statement ends, or `end`. */
  read(start: number, end = this.bytes.length): number {
    const { source, open, literal } = this;
    for (let at = start; at < literal.start; at++) at = skipTrivia(source, at, this.grid.listener);
    const list = literal.rows === 'items' ? undefined : open.pop();
    this.at = list?.at ?? this.at;
    for (let first: number | undefined; ; ) {
      this.readRow();
      const joint = this.readJoint(list?.lead ?? '', end);
      if (joint === undefined) break;
      first ??= joint;
      if (joint !== first) throw source.error(this.at, 'syntax', UNEVEN);
    }
    while (this.skip() < end) {
      if (this.close()) continue;
      const expectation = /assert/i.test(open.at(-1)?.lead ?? '') && source.match(this.at, /^,\s*\d+(?=\))/);
      const closing = expectation || source.match(this.at, NAMED) || source.match(this.at, CLOSING);
      if (!closing) break;
      this.at += closing.length;
    }
    // A call that was cut off after a whole list loses nothing.
    const calls = literal.brackets.findIndex(({ at }) => this.bytes[at] !== char.PARENTHESIS);
    if (open.length > Math.max(0, calls)) throw this.expected(open[open.length - 1].at);
    return this.at;
  }

  private get code(): number {
    return char.codeAt(this.bytes, this.at);
  }

  private skip(): number {
    for (let harmless = ''; ; this.at += char.utf8(harmless).length) {
      this.at = skipTrivia(this.source, this.at, this.grid.listener);
      const byte = this.bytes[this.at];
      const mayBe =
        byte === char.PIPE || byte === char.SEMICOLON || byte === char.DOT || byte === 0x25 || byte === 0x2d;
      harmless = mayBe ? this.source.match(this.at, HARMLESS) : '';
      const isTile = harmless === '|' && !char.isQuote(this.bytes[this.at - 1]) && !this.grid.alphabet.numeric;
      if (!harmless || isTile) return this.at;
    }
  }

  /** Moves past a comma or a semicolon, and gives it, or else 0. */
  private skipSeparator(): number {
    const separator = this.bytes[this.skip()];
    if (!char.isSeparator(separator)) return 0;
    this.at++;
    this.skip();
    return separator;
  }

  private close(): Bracket | undefined {
    const bracket = this.open.at(-1);
    if (!bracket || this.bytes[this.skip()] !== char.closerOf(this.bytes[bracket.at])) return undefined;
    this.at++;
    return this.open.pop();
  }

  /** Moves to the next row, if any: out of the calls around this one and into the same again. Numbers the way there. */
  private readJoint(lead: string, end: number): number | undefined {
    const { open, bytes } = this;
    const { rows, start } = this.literal;
    const closed: Bracket[] = [];
    for (let bracket = this.close(); bracket; bracket = this.close()) closed.unshift(bracket);
    const before = this.skip();
    if (before >= end || rows === 'parts' || (closed.length > 0 && open.length === 0)) return undefined;
    const separator = this.skipSeparator();
    let goesOn = true;
    for (const bracket of closed) {
      goesOn &&= (rows === 'items' || bytes[bracket.at] === char.PARENTHESIS) && this.skipLead(bracket.lead);
      if (goesOn) this.at = skipTrivia(this.source, insideOf(this.grid, this.at));
    }
    if (rows === 'items' && !char.isQuote(char.codeAt(bytes, start)))
      goesOn &&= this.at < end && !char.isCloser(this.code);
    else if (char.isQuote(this.code)) goesOn &&= open.length > 0 || rows === 'items';
    else goesOn &&= (open.length > 0 || rows === 'lists') && this.skipLead(lead);
    if (goesOn) open.push(...closed);
    else this.at = before;
    return goesOn ? 256 * closed.length + separator : undefined;
  }

  /** Moves to the next bracket, and tells whether `lead` is the code before it. A statement's lead is not repeated. */
  private skipLead(lead: string): boolean {
    const next = lead === '' && char.isOpener(this.code) ? { at: this.at, lead } : readLead(this.source, this.at);
    this.at = next.at;
    return char.isOpener(this.code) && (next.lead === lead || (next.lead === '' && this.open.length === 0));
  }

  private readRow(): void {
    const { grid, at, code } = this;
    if (char.isOpener(code)) this.readList();
    else if (char.isQuote(code)) readString(grid, char.skipQuote(this.bytes, at), this.skipString());
    else {
      if (grid.height === 0) this.source.note(at, 'read each item of the list as a row');
      while (!this.endsCell()) this.at += char.byteLength(this.code);
      readString(grid, at, this.at);
    }
  }

  /** Commas part all cells, or none. Where the list is the whole grid, a semicolon or a bare line break ends a row. */
  private readList(): void {
    const { grid, source, bytes, at: opener } = this;
    const isWhole = this.literal.rows === 'parts';
    let first: number | undefined;
    let row = opener;
    this.at = Math.max(insideOf(grid, opener), this.literal.start);
    for (this.skip(); this.at < bytes.length && !char.isCloser(this.code); ) {
      const end = this.readCell(opener);
      const separator = this.skipSeparator();
      if (this.at >= bytes.length || char.isCloser(this.code)) break;
      const breaks = isWhole && char.lineEnd(bytes, end, this.at) < this.at;
      if (isWhole && (separator === char.SEMICOLON || (breaks && separator === 0))) {
        grid.endRow(row);
        row = this.at;
      } else if (breaks) throw source.error(opener, 'ambiguous', ROW_OR_ROWS);
      else if (separator !== (first ?? separator)) throw source.error(this.at, 'syntax', UNEVEN);
      else first = separator;
    }
    if (this.code !== char.closerOf(bytes[opener])) throw this.expected(opener);
    this.at++;
    grid.endRow(row);
    if (isWhole && grid.height > 1 && grid.width === 1) throw source.error(opener, 'ambiguous', ROW_OR_ROWS);
    if (isWhole) source.note(opener, `read the list as ${grid.height > 1 ? `${grid.height} rows` : ONE_ROW}`);
  }

  /** Returns where the cell ends. */
  private readCell(opener: number): number {
    const { grid, source, bytes, at: start, code } = this;
    if (char.isOpener(code) || code === char.COMMA) throw this.expected(opener, 'a tile or');
    const quote = char.isQuote(code) ? this.skipString() : undefined;
    const inside = quote ? char.skipSpaces(bytes, char.skipQuote(bytes, start)) : start;
    const end = inside === quote ? inside : grid.readTile(inside);
    if (inside === quote) grid.addEmptyCell(start);
    else if (end === inside) throw grid.unknownSymbol(inside);
    if (!quote) this.at = end;
    if (!quote && !this.endsCell() && grid.alphabet.numeric) this.at += source.match(end, NUMBER_TYPE).length;
    if (quote ? char.skipSpaces(bytes, end) === quote : this.endsCell()) return this.at;
    if (quote || grid.readTile(this.at) > this.at) throw source.error(start, 'syntax', CROWDED);
    throw this.expected(opener, 'a comma or');
  }

  private endsCell(): boolean {
    const { code } = this;
    if (char.isSeparator(code) || char.isCloser(code) || char.isSpace(code) || char.isLineBreak(code)) return true;
    return this.at >= this.bytes.length || (code === char.PIPE && this.grid.alphabet.numeric);
  }

  /** Moves past a string, and returns where its closing quote is. */
  private skipString(): number {
    const { bytes, at: start } = this;
    let end = char.skipQuote(bytes, start);
    while (end < bytes.length && !char.isLineBreak(bytes[end]) && char.skipQuote(bytes, end) === end) end++;
    this.at = char.skipQuote(bytes, end);
    if (this.at === end) throw this.source.error(start, 'syntax', 'this quote is never closed');
    return end;
  }

  /** Says what should stand here, or that the text ends inside the bracket at `opener`. */
  private expected(opener: number, what = 'a row like the others, or'): Error {
    const { source, bytes, at } = this;
    if (at >= bytes.length) return source.error(opener, 'syntax', 'this bracket is never closed');
    const closer = String.fromCharCode(char.closerOf(bytes[opener]));
    return source.error(at, 'syntax', `expected ${what} ${closer}, not ${describeValue(source.match(at, /^./su))}`);
  }
}
