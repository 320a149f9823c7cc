import * as char from './characters.js';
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
    if (denies && skipTrivia(source, char.lineEnd(bytes, start)) === bytes.length) return null;
    return withoutStatement(source, start);
  }
  const answer = fields.map((field) => members.get(field)).find(Boolean);
  const claim = answer ?? members.get('status');
  if (claim && source.match(claim.start, answer ? /^null\s*[,}]/ : /^"unsolvable"/)) return null;
  if (!answer) throw source.error(start, 'syntax', `this record holds no answer: it has no "${fields.join('" or "')}"`);
  return { ...answer, members };
}

/** Leaves out the `Output:` of a task, the statement around `[0, 3]`, and a spreadsheet's empty cells at the end. */
function withoutStatement(source: Source, start: number): Range {
  const { bytes } = source;
  const prefix = source.match(start, /^(sep=.\s|[a-z_$][\w$ [\]<>]*[:=](?= *[^\s#]))/i).length;
  const semicolon = prefix ? bytes.lastIndexOf(char.SEMICOLON) : -1;
  let end = semicolon > start + prefix && skipTrivia(source, semicolon + 1) === bytes.length ? semicolon : bytes.length;
  while (end > start + prefix + 1 && (char.isSeparator(bytes[end - 1]) || bytes[end - 1] <= char.SPACE)) end--;
  return { start: start + prefix, end };
}

/** The whole number at `start`, which a spreadsheet may have put in quotes or written as `2.0`. */
export function wholeNumberAt(bytes: Uint8Array, start: number): { value: number; end: number } | undefined {
  const first = char.skipQuote(bytes, start);
  let end = first;
  let value = 0;
  while (char.isDigit(bytes[end])) value = 10 * value + bytes[end++] - char.ZERO;
  if (end === first || !Number.isSafeInteger(value)) return undefined;
  if (bytes[end] !== char.DOT || char.isDigit(bytes[end + 1])) end = char.skipZeroFraction(bytes, end);
  const after = first === start ? end : char.skipQuote(bytes, end);
  return bytes[end] === char.DOT || (first > start && after === end) ? undefined : { value, end: after };
}
