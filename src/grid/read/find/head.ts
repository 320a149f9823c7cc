// The first lines of a text, roughly cut into cells: enough to tell what kind of line each is.

import type { Alphabet } from '../alphabet.js';
import { isLineBreak, lineEnd, SPACE } from '../characters.js';
import type { Source } from '../source.js';
import { skipTrivia } from '../trivia.js';
import { BOX_RULE } from './prose.js';

export interface Line {
  readonly at: number;
  readonly text: string;
  /** Without any borders. */
  readonly cells: readonly string[];
  readonly hasRuleBelow: boolean;
}

/** Enough for twenty lines of titles and a few rows, and for a header that numbers 8,192 columns. */
export const HEAD_LINES = 30;
const HEAD_LINE_BYTES = 1 << 16;
export const SEPARATORS = ',;\t';
const BARS = '\u2502\u2503\u2551\u2506\u250a';
const PIPE_AND_TILE = /\|[ "':]*([-+\d\u2212]|(true|false|t|f)\b)/i;
const ASCII_RULE = /^[-=:+| ]*[-=][-=+]/;

/** Leaves out blank lines, comments, fences and the rules of a box, whose bars are then among the delimiters. */
export function readHead(source: Source, start: number, { numeric }: Alphabet) {
  const { bytes } = source;
  const head: { at: number; text: string }[] = [];
  for (let at = start; at < bytes.length && head.length < HEAD_LINES; at = skipTrivia(source, lineEnd(bytes, at))) {
    while (bytes[at - 1] <= SPACE && !isLineBreak(bytes[at - 1])) at--;
    head.push({ at, text: source.restOfLine(at, HEAD_LINE_BYTES) });
  }
  // Where | is a tile, only a rule can make it a border.
  const bars = head.some(({ text }) => (numeric ? PIPE_AND_TILE : ASCII_RULE).test(text)) ? `|${BARS}` : BARS;
  const isBoxed = head.some(({ text }) => text.match(`[${bars}]`));
  const delimiters = isBoxed ? SEPARATORS + bars : SEPARATORS;
  const isRule = (index: number): boolean => isBoxed && BOX_RULE.test(head[index]?.text ?? '');
  const lines = head.flatMap(({ at, text }, index): Line[] => {
    const inside = isBoxed ? text.replace(new RegExp(`^\\s*[${bars}]|[${bars}]\\s*$`, 'g'), '') : text;
    return isRule(index) ? [] : [{ at, text, cells: cellsOf(inside, delimiters), hasRuleBelow: isRule(index + 1) }];
  });
  return { lines, delimiters };
}

export function cellsOf(line: string, delimiters: string): string[] {
  const text = line.replace(/\s#.*\w\w.*|["'\p{Cf}]|,(?=\d*\])/gu, '');
  const cells = text.split(new RegExp(`(?<!\\\\)[${delimiters}]`)).map((cell) => cell.trim());
  return cells.length > 1 && !/^\t+\S.* |^[^\t]*\t+$/.test(text) ? cells : text.trim().split(/\s+/);
}

/** The first cell of a line, and the line as far as that cell's end. */
export function labelOf(line: string, delimiters: string): { readonly name: string; readonly prefix: string } {
  const [, marked] = /^\s*(\[\d+,?\]|[\w ]+(?=:))/.exec(line) ?? [];
  const name = marked ?? cellsOf(line, delimiters).slice(0, 2).find(Boolean) ?? '';
  const end = line.indexOf(name) + name.length;
  return { name, prefix: line.slice(0, /["':]/.test(line.charAt(end)) ? end + 1 : end) };
}

/** What follows in a count: `2` after `1`, `[,2]` after `[,1]`, `B` after `A`. */
export function successor(name: string): string {
  if (/^[a-y]$/i.test(name)) return String.fromCharCode(name.charCodeAt(0) + 1);
  return name.replace(/\d+(?=\D*$)/, (digits) => String(Number(digits) + 1).padStart(digits.length, '0'));
}

export function counts(names: readonly string[]): boolean {
  return names.every((name, at) => (at === 0 ? /^(a|\D*[01]\D*)$/i.test(name) : name === successor(names[at - 1])));
}

export function areTiles(cells: readonly string[], alphabet: Alphabet): boolean {
  return (cells.join(' ').match(/\S+/g) ?? ['']).every((word) => alphabet.spells(word));
}
