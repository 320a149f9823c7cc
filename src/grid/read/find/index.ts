// The first stage of reading: what in a pasted text is the grid. Every guess is made in this folder.

import { describeValue } from '../../arguments.js';
import type { Alphabet } from '../alphabet.js';
import type { Builder } from '../builder.js';
import { isLineBreak, lineEnd, nextLine, SPACE, skipSpaces } from '../characters.js';
import { findMembers, type Range } from '../record.js';
import { Source } from '../source.js';
import { fenceAt, skipTrivia } from '../trivia.js';
import { findLiteral, type Literal } from './code.js';
import { readHead } from './head.js';
import { isTitle, RULE } from './prose.js';
import { BARE_TABLE, findTable, type Table } from './table.js';

/** Brackets that belong to a title: `Level (1)`, `Case[1]`, `shape: (2, 2)`. */
const ASIDE = /^[^[({=]*[a-z][^[({=]*((?<![:<]-? *) [[({]|: \((?=\d)|[[({](?=\w+[\])}]))[^[({]*[\])}][^[({]*$/i;
/** A line that may lead into a literal, and one that may stand above it. */
const CODE = /^\W*([a-z].*)?[[({=:`\p{QMark}]/iu;
const PREAMBLE = /^(import|from|using|package|use|>>>) |::/;

export type Found = { table: Table } | { literal: Literal } | { members: ReadonlyMap<string, Range>; start: number };

export function findGrid(grid: Builder): Found {
  const { source, alphabet } = grid;
  const { bytes } = source;
  const start = skipTrivia(source, 0);
  // Three rows alike, or one that is too long for a word or a size, leave nothing to find.
  const opening = source.match(start, /^(\S{2,}\r?\n){3}|^\S{40}|^(\S{2,}\r?\n){0,2}(\S{2,})?$/);
  const rows = opening.trim().split(/\s+/);
  const isPlain = rows.every((row) => row.length === rows[0].length && alphabet.countTiles(row) === row.length);
  if (isPlain && rows[0] !== '') return { table: BARE_TABLE };

  const head = readHead(source, start);
  for (const [index, { at, text }] of head.entries()) {
    const content = skipSpaces(bytes, at);
    const members = findMembers(source, content);
    const isAside = head.length > 1 && ASIDE.test(text.slice(0, 200));
    const literal = members || isAside || !CODE.test(text) ? undefined : findLiteral(grid, content);
    const found = members ? { members, start: content } : literal && { literal };
    for (const title of found ? head.slice(0, index) : []) {
      source.note(title.at, `skipped the title ${describeValue(title.text.trim())}`);
    }
    if (found) return found;
    if (!PREAMBLE.test(text) && !isTitle(text.trimStart(), 0, alphabet) && !(index > 0 && RULE.test(text))) break;
  }
  return { table: findTable(grid, head) };
}

/** The text without its margin, if every line is commented out, quoted or an item of a list. Places stay the same. */
export function uncomment(source: Source, { numeric }: Alphabet): Source {
  const { bytes } = source;
  const isAllComment = skipTrivia(source, 0) === bytes.length;
  // Among letters, `# todo` is a comment and `> . v` a row.
  const comments = numeric ? /^(\/\/+|\/?\*+\/?|#+)?/ : /^(\/\/+|\/?\*+\/?)/;
  const others = numeric ? /^(--?|%+|;+|[*!']|>+)(?= *$| (?! *[-+](?!\d)))/m : /^(--|%+|\*)(?!\S)/;
  let bare: Uint8Array | undefined;
  let [lines, hasTiles] = [0, false];
  for (let line = 0; line < bytes.length; line = nextLine(bytes, line)) {
    const at = skipSpaces(bytes, line);
    if (at === bytes.length || isLineBreak(bytes[at]) || fenceAt(source, at) !== undefined) continue;
    const text = source.restOfLine(at, 200);
    const [mark] = (isAllComment ? comments : others).exec(text) ?? [];
    if (mark === undefined) return source;
    // Without a comment, one `- 1 0` is more likely a row with a fault.
    hasTiles ||= (numeric ? /[\d[]/ : /[^a-z\s/*%-]/i).test(text) && (isAllComment || lines > 0);
    lines++;
    bare ??= bytes.slice();
    bare.fill(SPACE, at, at + mark.length);
    if (text.endsWith('*/')) bare.fill(SPACE, lineEnd(bytes, at) - 2, lineEnd(bytes, at));
  }
  if (!bare || !hasTiles) return source;
  source.note(0, 'skipped the mark that starts every line');
  return new Source(bare, source.options);
}
