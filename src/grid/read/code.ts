// The source code around an array literal: `var puzzle = ` before it and `;` after it. It is skipped, never run.

import { describeValue } from '../arguments.js';
import { NO_TILE } from './alphabet.js';
import type { Builder } from './builder.js';
import { BACKTICK, byteLength, codeAt, isCloser, isDigit, isOpener, isQuote, lineEnd } from './characters.js';
import type { Source } from './source.js';
import { skipTrivia } from './trivia.js';

const LONGEST_PREFIX = 200;

/** Where an array literal starts, if the line at `start` leads into one. */
export function findLiteral(grid: Builder, start: number): number | undefined {
  const { source } = grid;
  const { bytes } = source;
  // Markdown's inline code.
  if (bytes[start] === BACKTICK && isOpener(bytes[start + 1])) return start + 1;
  const limit = Math.min(bytes.length, start + LONGEST_PREFIX);
  const end = lineEnd(bytes.subarray(0, limit), start);
  for (let at = start; at < end; at++) {
    const code = codeAt(bytes, at);
    if (!isOpener(code) && !isQuote(code)) continue;
    const prefix = source.text(start, at);
    if (isQuote(code))
      return (prefix ? isPrefix(prefix) && startsWithTile(grid, at) : startsBareList(grid, at)) ? at : undefined;
    if (opensGrid(grid, at, prefix)) return at;
  }
  const next = skipTrivia(source, end);
  const line = source.text(start, end);
  return isOpener(bytes[next]) && /([=:(]|\[\])\s*$/.test(line) && isPrefix(line) ? next : undefined;
}

/** A declaration, a call or a caption. No row ends as they do. */
function isPrefix(text: string): boolean {
  return /^\s*$|^[a-z_$[*>].*([=:(!]|\]\w*|new \S+>(\(\))?)\s*$|^return\s*$/i.test(text);
}

/** Tells the bracket of a literal from those of `String[]`, `int grid[2][2]`, `solve(` and `Level [1]`. */
function opensGrid(grid: Builder, at: number, prefix: string): boolean {
  const { source, alphabet } = grid;
  const first = codeAt(source.bytes, skipTrivia(source, at + 1));
  const bracket = String.fromCharCode(source.bytes[at]);
  if (bracket === '(')
    return prefix === '' ? isQuote(first) || isOpener(first) : isQuote(first) && isPrefix(`${prefix}(`);
  if (bracket === '[' && /[\w\]]$/.test(prefix)) return false;
  if (isCloser(first)) return !/^.\s*.\s*[\w[]/.test(source.restOfLine(at, 20)) && isPrefix(prefix);
  return (
    isPrefix(prefix) && (isOpener(first) || isQuote(first) || isDigit(first) || alphabet.tileOf(first) !== NO_TILE)
  );
}

function startsWithTile({ source: { bytes }, alphabet }: Builder, quote: number): boolean {
  return alphabet.tileOf(codeAt(bytes, quote + byteLength(codeAt(bytes, quote)))) !== NO_TILE;
}

/** Tells a list of rows, `"000", "100"`, from a spreadsheet's quoted cells, `"0","0","0"`. */
function startsBareList(grid: Builder, at: number): boolean {
  const { source, alphabet } = grid;
  const line = source.restOfLine(at, LONGEST_PREFIX);
  const first = /^.([^"'`‘-‟]*)/.exec(line)?.[1] ?? '';
  if (alphabet.numeric && /[a-z]|^\d\.0+$/i.test(first)) return false;
  if (first.trim().length > 1) return !first.startsWith('#');
  if (/^.{3},\s*$/.test(line)) return endsInLoneCell(source);
  const isOnlyLine = skipTrivia(source, lineEnd(source.bytes, at)) === source.bytes.length;
  if (isOnlyLine && /^.{3},\s*["'‘-‟]/.test(line)) settleRowOrColumn(grid, at, line);
  return false;
}

/** A list with a tile on each line lacks its last comma, which no spreadsheet of two columns does. */
function endsInLoneCell(source: Source): boolean {
  const { length } = source.bytes;
  return /[\r\n]\s*["'‘-‟].["'‘-‟];?[\s`~]*$/.test(source.text(Math.max(0, length - LONGEST_PREFIX), length));
}

/** One line of quoted tiles is a spreadsheet's row if it is written just as a spreadsheet would. */
function settleRowOrColumn({ source }: Builder, at: number, line: string): void {
  const advice = 'put brackets around it for a column, or remove the quotes for a row';
  if (!/^"[^"]","/.test(line)) throw source.error(at, 'ambiguous', `this may be one row or one column: ${advice}`);
  source.note(at, `read the line as one row, as a spreadsheet saves it; ${advice}`);
}

/** Refuses whatever follows a literal and might change or continue it. */
export function checkSuffix({ source, listener }: Builder, end: number): void {
  for (let at = skipTrivia(source, end, listener); at < source.bytes.length; at = skipTrivia(source, at, listener)) {
    const line = source.restOfLine(at, LONGEST_PREFIX);
    const closing = /^(,\s*dtype=[\w.'"<]+|as const|[),;`]+)/.exec(line);
    if (closing) at += closing[0].length;
    else if (/^Output:/i.test(line)) {
      source.note(at, `skipped ${describeValue(line)} after the grid`);
      at = lineEnd(source.bytes, at);
    } else {
      const message = 'unexpected text after the grid: keep one grid, and start any other line with #';
      throw source.error(at, 'syntax', message);
    }
  }
}
