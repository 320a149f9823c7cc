import { byteLength, codeAt, DOT, isDigit, isQuote, lineEnd, SEMICOLON, skipZeroFraction, ZERO } from './characters.js';
import { findMembers, type Range } from './record.js';
import type { Source } from './source.js';
import { skipTrivia } from './trivia.js';

export interface FoundAnswer extends Range {
  /** All members of the JSON record, if the answer stands in one. */
  readonly members?: ReadonlyMap<string, Range>;
}

/**
 * Finds the answer in a text: all of it, or the first of `fields` that a JSON result or record has.
 * Gives null where the text claims that there is no solution.
 */
export function findAnswer(source: Source, fields: readonly string[]): FoundAnswer | null {
  const { bytes } = source;
  const start = skipTrivia(source, 0);
  const members = findMembers(source, start);
  if (!members) {
    const denies = /^(unsolvable|null|no solution)\s*(#|$)/i.test(source.restOfLine(start, 100));
    if (denies && skipTrivia(source, lineEnd(bytes, start)) === bytes.length) return null;
    return withoutStatement(source, start);
  }
  const holds = (range: Range | undefined, json: string): boolean =>
    range !== undefined && source.text(range.start, Math.min(range.end, range.start + 100)).trim() === json;
  const answer = fields.map((field) => members.get(field)).find(Boolean);
  if (answer ? holds(answer, 'null') : holds(members.get('status'), '"unsolvable"')) return null;
  if (!answer) throw source.error(start, 'syntax', `this record holds no answer: it has no "${fields.join('" or "')}"`);
  return { ...answer, members };
}

/** Leaves out a caption, as in `Output: 2`, or the statement around the answer, as in `var moves = [0, 3];`. */
function withoutStatement(source: Source, start: number): Range {
  const { bytes } = source;
  const [prefix] = /^[a-z_$][\w$ [\]<>]*[:=](?= *[^\s#])/i.exec(source.restOfLine(start, 100)) ?? [];
  if (prefix === undefined) return { start: 0, end: bytes.length };
  const semicolon = bytes.lastIndexOf(SEMICOLON);
  const endsStatement = semicolon > start && skipTrivia(source, semicolon + 1) === bytes.length;
  return { start: start + prefix.length, end: endsStatement ? semicolon : bytes.length };
}

/** The whole number at `start`, which a spreadsheet may have put in quotes or written as `2.0`. */
export function wholeNumberAt(bytes: Uint8Array, start: number): { value: number; end: number } | undefined {
  const skipQuote = (at: number): number => (isQuote(codeAt(bytes, at)) ? at + byteLength(codeAt(bytes, at)) : at);
  const first = skipQuote(start);
  let end = first;
  let value = 0;
  while (isDigit(bytes[end])) value = 10 * value + bytes[end++] - ZERO;
  if (end === first || !Number.isSafeInteger(value)) return undefined;
  if (bytes[end] !== DOT || isDigit(bytes[end + 1])) end = skipZeroFraction(bytes, end);
  if (bytes[end] === DOT) return undefined;
  if (first === start) return { value, end };
  return skipQuote(end) > end ? { value, end: skipQuote(end) } : undefined;
}
