// What may stand around a grid without being part of it: white space, comments and code fences.

import type { Listener } from './builder.js';
import {
  byteLength,
  codeAt,
  HASH,
  isLineBreak,
  isQuote,
  lineEnd,
  SPACE,
  skipSpaces,
  startsWith,
} from './characters.js';
import type { Source } from './source.js';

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
  if (!startsWith(source.bytes, at, '```') && !startsWith(source.bytes, at, '~~~')) return undefined;
  const info = source.restOfLine(at, 200).replace(/^[`~]+|\s+/g, '');
  if (/^([a-z][\w+#.="-]*)?$/i.test(info)) return info;
  throw source.error(at, 'syntax', 'a code fence must stand on a line of its own');
}

/** Skips to the next thing that means something, past the comments of JavaScript and its kin too. */
export function skipTrivia(source: Source, from: number, listener?: Listener): number {
  const { bytes } = source;
  let at = from;
  while (at < bytes.length) {
    const byte = bytes[at];
    const isCommon = byte >= 0x30 && byte < 0x60;
    const next = isCommon ? at : byte === SPACE || isLineBreak(byte) ? at + 1 : skipRare(source, at, listener);
    if (next === at) break;
    at = next;
  }
  return at;
}

function skipRare(source: Source, start: number, listener: Listener | undefined): number {
  const { bytes } = source;
  if (startsWith(bytes, start, '/*')) {
    for (let at = start + 2; at < bytes.length; at++) if (startsWith(bytes, at, '*/')) return at + 2;
    throw source.error(start, 'syntax', 'this comment is never closed');
  }
  const isHash = commentAt(bytes, start) === start;
  if (isHash) listener?.onComment?.(source, start, lineEnd(bytes, start));
  const skipsLine = isHash || startsWith(bytes, start, '//') || fenceAt(source, start) !== undefined;
  return skipsLine ? lineEnd(bytes, start) : skipSpaces(bytes, start);
}
