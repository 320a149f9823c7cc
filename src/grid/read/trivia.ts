// What may stand around a grid without being part of it: white space, comments and code fences.

import type { Listener } from './builder.js';
import {
  BACKTICK,
  byteLength,
  codeAt,
  HASH,
  isLineBreak,
  isQuote,
  lineEnd,
  skipSpaces,
  startsWith,
} from './characters.js';
import type { Source } from './source.js';

const SPACE = 0x20;
const STAR = 0x2a;
const SLASH = 0x2f;
const TILDE = 0x7e;

/** A spreadsheet's failed formulas. In a first column they would turn their row into a comment. */
const FAILED_CELLS = ['#N/A', '#REF!', '#DIV/0!', '#VALUE!', '#NAME?', '#NUM!', '#NULL!'];

/** Where the `#` is, if a comment starts at `at`. A spreadsheet may have put it in quotes. */
export function commentAt(bytes: Uint8Array, at: number): number | undefined {
  const code = codeAt(bytes, at);
  const hash = isQuote(code) ? at + byteLength(code) : at;
  return bytes[hash] === HASH && !FAILED_CELLS.some((cell) => startsWith(bytes, hash, cell)) ? hash : undefined;
}

/** What follows the marks, if a Markdown code fence starts at `at`. */
export function fenceAt(source: Source, at: number): string | undefined {
  const { bytes } = source;
  const mark = bytes[at];
  if ((mark !== BACKTICK && mark !== TILDE) || bytes[at + 1] !== mark || bytes[at + 2] !== mark) return undefined;
  const info = source.restOfLine(at, 200).replace(/^[`~]+|\s+/g, '');
  if (/^([a-z][\w+#.="-]*)?$/i.test(info)) return info;
  throw source.error(at, 'syntax', 'a code fence must stand on a line of its own');
}

/** Skips to the next thing that means something, past the comments of JavaScript and its kin too. */
export function skipTrivia(source: Source, from: number, listener?: Listener): number {
  const { bytes } = source;
  let at = from;
  while (at < bytes.length) {
    const next = bytes[at] === SPACE || isLineBreak(bytes[at]) ? at + 1 : skipRareTrivia(source, at, listener);
    if (next === at) break;
    at = next;
  }
  return at;
}

function skipRareTrivia(source: Source, at: number, listener: Listener | undefined): number {
  const { bytes } = source;
  const byte = bytes[at];
  if (byte < SPACE || byte >= 0x80) return skipSpaces(bytes, at);
  if (byte === SLASH && bytes[at + 1] === STAR) return skipBlockComment(source, at);
  const skipsLine =
    (byte === HASH && commentAt(bytes, at) === at) ||
    (byte === SLASH && bytes[at + 1] === SLASH) ||
    fenceAt(source, at) !== undefined;
  if (!skipsLine) return at;
  const end = lineEnd(bytes, at);
  if (byte === HASH) listener?.onComment?.(source, at, end);
  return end;
}

function skipBlockComment(source: Source, start: number): number {
  for (let at = start + 2; at < source.bytes.length; at++) if (startsWith(source.bytes, at, '*/')) return at + 2;
  throw source.error(start, 'syntax', 'this comment is never closed');
}
