// What may stand around a grid without being part of it: white space, comments and code fences.

import type { Listener } from './builder.js';
import * as char from './characters.js';
import type { Source } from './source.js';

/** A spreadsheet's failed formulas. In a first column they would turn their row into a comment. */
const FAILED_CELLS = ['#N/A', '#REF!', '#DIV/0!', '#VALUE!', '#NAME?', '#NUM!', '#NULL!'];

/** Where the `#` is, if a comment starts at `at`. A spreadsheet may have put it in quotes. */
export function commentAt(bytes: Uint8Array, at: number): number | undefined {
  const hash = char.skipQuote(bytes, at);
  return bytes[hash] === char.HASH && !FAILED_CELLS.some((cell) => char.startsWith(bytes, hash, cell))
    ? hash
    : undefined;
}

/** What follows the marks, if a Markdown code fence starts at `at`. */
export function fenceAt(source: Source, at: number): string | undefined {
  if (!char.startsWith(source.bytes, at, '```') && !char.startsWith(source.bytes, at, '~~~')) return undefined;
  const info = source.restOfLine(at, 200).replace(/^[`~]+|\s+/g, '');
  if (/^([a-z][\w+#.="-]*)?$/i.test(info)) return info;
  throw source.error(at, 'syntax', 'a code fence must stand on a line of its own');
}

/** Skips to the next thing that means something, past the comments of JavaScript and its kin too. */
export function skipTrivia(source: Source, from: number, listener?: Listener): number {
  const { bytes } = source;
  for (let at = from, next = at; ; at = next) {
    const byte = bytes[at];
    if (byte > char.SPACE && byte < 0x7e && byte !== char.HASH && byte !== char.SLASH && byte !== char.BACKTICK)
      return at;
    if (byte === char.SPACE || char.isLineBreak(byte)) next++;
    else if (byte === char.HASH && commentAt(bytes, at) !== undefined) {
      next = char.lineEnd(bytes, at);
      listener?.onComment?.(source, at, next);
    } else if (char.startsWith(bytes, at, '/*')) {
      for (next += 4; !char.startsWith(bytes, next - 2, '*/'); next++) {
        if (next >= bytes.length) throw source.error(at, 'syntax', 'this comment is never closed');
      }
    } else if (char.startsWith(bytes, at, '//') || fenceAt(source, at) !== undefined) next = char.lineEnd(bytes, at);
    else next = char.skipSpaces(bytes, at);
    if (next === at) return at;
  }
}
