// The words around a grid: titles above it, and whatever a task's page goes on to say.

import { describeValue } from '../../arguments.js';
import type { Alphabet } from '../alphabet.js';
import type { Builder } from '../builder.js';
import { lineEnd } from '../characters.js';
import { skipTrivia } from '../trivia.js';

const LETTER = '[a-z\\u00c0-\\u00d6\\u00d8-\\u1fff\\u3040-\\ud7ff]';
const WORD = new RegExp(`^${LETTER}{2,}`, 'i');
const SHORT_NAME = new RegExp(`^${LETTER}\\d*$`, 'i');
/** Latin, Greek and Cyrillic letters that are typed for 0 and 1. */
const LOOKALIKES = /^[oil\u03bf\u043e\d]+$/i;
/** What a program or a spreadsheet writes in a cell that has no digit. */
const NOT_A_NUMBER = /^(n\/?an?|null|nil|none|inf(inity)?|true|false|undefined)\W*$/i;

/** The caption that follows the input on a task's page. */
export const OUTPUT = /^[\W_]*(\w+ )?(output|expected|explanation|answer|result|returns?)\b/i;
/** A line that only draws: an underline, a spreadsheet's blank row, the quotes of a long string. */
export const RULE = /^(?=.*[-=,;\u2500\u2501\u2550]|"""|''')[-=+:|,;"'\s\u2500-\u257f]+$/;
/** A rule of a boxed table, unlike a row of signs such as `| - | + |`. */
export const BOX_RULE = /^(?=.*[-=\u2500\u2501\u2550])(?!.*\| *[-+] +\|)[-=+:|\s\u2500-\u257f]+$/;

/** Whether a line is words. A row with a typo must never pass, so it needs a shape that no row of `width` could have. */
export function isTitle(line: string, width: number, alphabet: Alphabet): boolean {
  if (/^[a-z]\w* =$/i.test(line.trim())) return true;
  // Where letters are tiles, only a caption can be told from a row.
  if (!alphabet.numeric) return /^\W*(\w.{0,99}:|shape:.*|(\w+ )?(input|example)( \d+)?)\W*$/i.test(line);
  if (hasCellsOfRow(line, width, alphabet) || holdsRow(line, width, alphabet)) return false;
  const tokens = line.split(/[\s,;"']+/).filter(Boolean);
  const text = tokens.join('');
  const fitsAsRow = Math.abs(text.length - width) <= 1;
  if (tokens.some((token) => isWord(token, alphabet))) {
    const tiles = alphabet.countTiles(text);
    const hasFewTypos = tiles > 0 && text.length - tiles <= Math.max(2, tiles);
    return !(fitsAsRow && tokens.length === 1 && hasFewTypos);
  }
  if (/^\d+[x\xd7]\d+:?$/i.test(text)) return !fitsAsRow || /[3-9]/.test(text);
  // A spreadsheet's header (`A,B,C` or `c0,c1`), or a short name (`Q1`).
  if (!tokens.every((token) => SHORT_NAME.test(token)) || LOOKALIKES.test(text)) return false;
  return tokens.length > 1 ? new Set(tokens).size === tokens.length : text.length <= 3 && !fitsAsRow;
}

/** `oops,0,1` and `oops 0 1` are rows with one bad cell, but `Level 1` is a title even above two columns. */
function hasCellsOfRow(line: string, width: number, alphabet: Alphabet): boolean {
  const isDelimited = /[,;\t]/.test(line.trim());
  const cells = line.split(isDelimited ? /[,;\t]/ : /\s/).flatMap((cell) => cell.replace(/["'\s]|\.0+\b/g, '') || []);
  const tiles = cells.filter((cell) => /^(\d|-1|true|false)$/i.test(cell) && alphabet.spells(cell)).length;
  return tiles >= (isDelimited ? 1 : 2) && (cells.length === width || 2 * tiles > cells.length);
}

/** `Grid: 101` and `101 (top)` may well hold a row. */
function holdsRow(line: string, width: number, alphabet: Alphabet): boolean {
  const ends = [/^([\d\s,;]+)\s/.exec(line), /[:=]([\d\s,;]+)$/.exec(line)];
  return ends.some((end) => end !== null && alphabet.countTiles(end[1]) === width);
}

function isWord(token: string, alphabet: Alphabet): boolean {
  const word = token.replace(/^[!-/:-@[-`{-~\u201c\u2018]+/, '');
  const letters = WORD.exec(word)?.[0];
  if (letters === undefined || LOOKALIKES.test(letters) || NOT_A_NUMBER.test(word)) return false;
  return letters.length > 2 || alphabet.countTiles(word) <= 2;
}

/** Whether a cell can only be the name of a row or a column, and no tile gone wrong. */
export function isName(cell: string, alphabet: Alphabet): boolean {
  return /^[(<]?\p{L}./u.test(cell) && !alphabet.spells(cell) && !/^[oil012]+$/i.test(cell) && !NOT_A_NUMBER.test(cell);
}

/** Whether the grid's rows end before this line. */
export function isAfterword({ alphabet, width }: Builder, line: string): boolean {
  if (OUTPUT.test(line)) return alphabet.numeric || /:|p/i.test(line);
  const isCount = /^[[(]\d+ rows?\b/.test(line);
  return isCount || (alphabet.numeric && !/[[{=]|\.(?!log|print)\w+\(/.test(line) && isTitle(line, width, alphabet));
}

/** Skips what follows the grid, and refuses whatever might change or continue it. */
export function skipAfterword(grid: Builder, from: number, isFenced = false): void {
  const { source, listener } = grid;
  const start = skipTrivia(source, from, listener);
  let isOutput = false;
  for (let at = start; at < source.bytes.length; at = skipTrivia(source, lineEnd(source.bytes, at), listener)) {
    const line = source.restOfLine(at, 1000);
    const isWords = isAfterword(grid, line) || (isFenced && isTitle(line, grid.width, grid.alphabet));
    if (isOutput ? /^\W*(\w+ )?input[ \d]*(:|\W*$)/i.test(line) : !isWords) {
      const fact = isFenced ? 'there is text on both sides of a code fence' : 'unexpected text after the grid';
      const code = isFenced || isOutput ? 'ambiguous' : 'syntax';
      throw source.error(at, code, `${fact}: keep one grid, and start any other line with #`);
    }
    isOutput ||= OUTPUT.test(line);
    if (at === start) source.note(at, `skipped the words after the grid, from ${describeValue(line.trim())}`);
  }
}
