import { lineEnd } from './characters.js';
import { findMembers, type Range } from './record.js';
import type { Source } from './source.js';
import { skipTrivia } from './trivia.js';

export interface FoundAnswer extends Range {
  /** All members of the JSON record, if the answer stands in one. */
  readonly members?: ReadonlyMap<string, Range>;
}

/**
 * Finds the answer in a text: all of it, or the member `field` of a result, or the `answer` of a generated record.
 * Gives null where the text claims that there is no solution.
 */
export function findAnswer(source: Source, field: string): FoundAnswer | null {
  const { bytes } = source;
  const start = skipTrivia(source, 0);
  const members = findMembers(source, start);
  if (!members) {
    const denies = /^(unsolvable|null|no solution)\s*(#|$)/i.test(source.restOfLine(start, 100));
    return denies && skipTrivia(source, lineEnd(bytes, start)) === bytes.length
      ? null
      : { start: 0, end: bytes.length };
  }
  const holds = (range: Range | undefined, json: string): boolean =>
    range !== undefined && source.text(range.start, Math.min(range.end, range.start + 100)).trim() === json;
  const answer = members.get(field) ?? members.get('answer');
  if (answer ? holds(answer, 'null') : holds(members.get('status'), '"unsolvable"')) return null;
  if (!answer)
    throw source.error(start, 'syntax', `this record holds no answer: it has neither "${field}" nor "answer"`);
  return { ...answer, members };
}
