import { BACKSLASH, COMMA, isCloser, isOpener } from './characters.js';
import type { Source } from './source.js';
import { skipTrivia } from './trivia.js';

/** A stretch of a text, in bytes. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

const [QUOTE, OPEN_BRACE, CLOSE_BRACE] = [0x22, 0x7b, 0x7d];
const MOST_MEMBERS = 1000; // Records have a dozen; without a limit, a Map could overflow.

/**
 * Where the value of each member lies, if the rest of the text is a JSON object such as the command prints. Nothing
 * is built, as `JSON.parse` would: the values may be huge, and errors in them need a line and column.
 */
export function findMembers(source: Source, start: number): Map<string, Range> | undefined {
  const { bytes } = source;
  if (bytes[start] !== OPEN_BRACE) return undefined;
  const members = new Map<string, Range>();
  let at = skipTrivia(source, start + 1);
  do {
    const key = /^(?:"([ !#-~]*)"|'([\w ]*)'|(\w+))[ \t]*:/.exec(source.restOfLine(at, 200));
    if (!key && members.size === 0) return undefined;
    if (!key) throw source.error(at, 'syntax', 'expected a name in quotes and a colon, or the } that ends the record');
    if (members.size === MOST_MEMBERS) throw source.error(at, 'too-large', 'the record has too many members');
    const name = key[1] ?? key[2] ?? key[3];
    if (members.has(name)) throw source.error(at, 'ambiguous', `the record has "${name}" twice: keep one`);
    const value = skipTrivia(source, at + key[0].length);
    const end = valueEnd(source, value, start);
    members.set(name, { start: value, end });
    at = bytes[end] === COMMA ? skipTrivia(source, end + 1) : end;
  } while (bytes[at] !== CLOSE_BRACE);

  const after = skipTrivia(source, at + 1);
  if (after === bytes.length) return members;
  throw source.error(after, 'syntax', 'unexpected text after the record; for a record on each line, use --jsonl');
}

/** Where the comma or bracket after a value is. */
function valueEnd(source: Source, start: number, record: number): number {
  const { bytes } = source;
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (depth === 0 && (byte === COMMA || isCloser(byte))) return at;
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (isCloser(byte)) depth--;
    else if (isOpener(byte)) depth++;
  }
  throw source.error(record, 'syntax', 'this bracket is never closed');
}

const LONGEST_JSON = 1 << 26; // JSON.parse takes many times the memory of its text.

/** The value of a member that is not a grid. */
export function parseJson(source: Source, { start, end }: Range): unknown {
  if (end - start > LONGEST_JSON) throw source.error(start, 'too-large', 'this value is past the limit of 64 MiB');
  try {
    return JSON.parse(source.text(start, end));
  } catch {
    throw source.error(start, 'syntax', 'this value is not valid JSON');
  }
}
