import type { Alphabet } from './alphabet.js';

export const LONGEST_TITLE = 1000;

const LETTER = '[a-z\\u00c0-\\u00d6\\u00d8-\\u1fff\\u3040-\\ud7ff]';
/** Latin, Greek and Cyrillic letters that are typed for 0 and 1. */
const LOOKALIKES = /^[oil\u03bf\u043e\d]+$/i;

/** What a program or a spreadsheet writes in a cell that has no digit. */
const NOT_A_NUMBER = /^(nan?|null|none|inf(inity)?|true|false|undefined)$/i;

/**
 * Whether a line above a grid of digits is a title. A row with a typo must never pass for one, so a title needs
 * words, or else a shape that no row of `width` tiles could have.
 */
export function isTitle(line: string, width: number, alphabet: Alphabet): boolean {
  if (hasCellsOfRow(line, width, alphabet) || holdsRow(line, width, alphabet)) return false;
  const tokens = line.split(/[\s,;"']+/).filter(Boolean);
  const text = tokens.join('');
  const fitsAsRow = Math.abs(text.length - width) <= 1;
  if (tokens.some((token) => isWord(token, alphabet))) {
    const tiles = alphabet.countTiles(text);
    const hasFewTypos = tiles > 0 && text.length - tiles <= Math.max(2, tiles);
    return !(fitsAsRow && tokens.length === 1 && hasFewTypos);
  }
  if (/^\d+[x×]\d+:?$/i.test(text)) return !fitsAsRow || /[3-9]/.test(text);
  // A spreadsheet's header (`A,B,C` or `c0,c1`), or a short name (`Q1`).
  const name = new RegExp(`^${LETTER}\\d*$`, 'i');
  if (!tokens.every((token) => name.test(token)) || LOOKALIKES.test(text)) return false;
  return tokens.length > 1 ? new Set(tokens).size === tokens.length : text.length <= 3 && !fitsAsRow;
}

/** `oops,0,1` and `oops 0 1` are rows with one bad cell, but `Level 1` is a title even above two columns. */
function hasCellsOfRow(line: string, width: number, alphabet: Alphabet): boolean {
  const isDelimited = /[,;\t]/.test(line.trim());
  const cells = line
    .split(isDelimited ? /[,;\t]/ : /\s/)
    .map((cell) => cell.replace(/["'\s]|\.0+\b/g, ''))
    .filter(Boolean);
  const tiles = cells.filter((cell) => cell.length === 1 && alphabet.countTiles(cell) === 1).length;
  return tiles >= (isDelimited ? 1 : 2) && (cells.length === width || 2 * tiles > cells.length);
}

/** `Grid: 101` and `101 (top)` may well hold the first row. */
function holdsRow(line: string, width: number, alphabet: Alphabet): boolean {
  const ends = [/^([\d\s,;]+)\s/.exec(line), /[:=]([\d\s,;]+)$/.exec(line)];
  return ends.some((end) => end !== null && alphabet.countTiles(end[1]) === width);
}

function isWord(token: string, alphabet: Alphabet): boolean {
  const word = token.replace(/^[!-/:-@[-`{-~“‘]+/, '');
  const letters = new RegExp(`^${LETTER}{2,}`, 'i').exec(word)?.[0];
  if (letters === undefined || LOOKALIKES.test(letters) || NOT_A_NUMBER.test(word)) return false;
  return letters.length > 2 || alphabet.countTiles(word) <= 2;
}

/** What sets a title off from its grid: an underline, or a spreadsheet's blank row. */
export function isDivider(line: string): boolean {
  return /^(-{3,}|={3,}|[,;]+)\s*$/.test(line);
}
