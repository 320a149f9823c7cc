// What may stand around a grid without being part of it: white space, comments and code fences.

import type { Listener } from './builder.js';
import { byteLength, codeAt, HASH, isLineBreak, isQuote, lineEnd, skipSpaces, startsWith } from './characters.js';
import type { Source } from './source.js';

/** Where the `#` is, if a comment starts at `at`. A spreadsheet may have put it in quotes. */
export function commentAt(bytes: Uint8Array, at: number): number | undefined {
  const code = codeAt(bytes, at);
  const hash = isQuote(code) ? at + byteLength(code) : at;
  return bytes[hash] === HASH ? hash : undefined;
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
  for (let at = skipSpaces(bytes, from); ; at = skipSpaces(bytes, at)) {
    const byte = bytes[at];
    if (isLineBreak(byte)) at++;
    else if (byte === HASH || startsWith(bytes, at, '//') || fenceAt(source, at) !== undefined) {
      const end = lineEnd(bytes, at);
      if (byte === HASH) listener?.onComment?.(source, at, end);
      at = end;
    } else if (startsWith(bytes, at, '/*')) at = skipBlockComment(source, at);
    else return at;
  }
}

function skipBlockComment(source: Source, start: number): number {
  for (let at = start + 2; at < source.bytes.length; at++) if (startsWith(source.bytes, at, '*/')) return at + 2;
  throw source.error(start, 'syntax', 'this comment is never closed');
}
