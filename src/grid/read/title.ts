import type { Alphabet } from './alphabet.js';

const LETTER = '[a-z\\u00c0-\\u00d6\\u00d8-\\u1fff\\u3040-\\ud7ff]';
/** Latin, Greek and Cyrillic letters that are typed for 0 and 1. */
const LOOKALIKES = /^[oil\u03bf\u043e\d]+$/i;

/**
 * Whether a line above a grid of digits is a title. A row with a typo must never pass for one, so a title needs
 * words, or else a shape that no row of `width` tiles could have.
 */
export function isTitle(line: string, width: number, alphabet: Alphabet): boolean {
  const tokens = line.split(/[\s,;"']+/).filter(Boolean);
  const text = tokens.join('');
  const tiles = alphabet.countTiles(text);
  const fitsAsRow = Math.abs(text.length - width) <= 1;
  if (/[:=]/.test(line) && alphabet.countTiles(line.replace(/.*[:=]|\s/g, '')) === width) {
    // `Grid: 101` may well hold the first row.
    if (/[:=][\d\s,;]+$/.test(line)) return false;
  }
  if (tokens.some((token) => isWord(token, alphabet)))
    return !(fitsAsRow && tokens.length === 1 && 2 * tiles >= text.length);
  if (/^\d+[x×]\d+:?$/i.test(text)) return !fitsAsRow || /[3-9]/.test(text);
  // A spreadsheet's header (`A,B,C` or `c0,c1`), or a short name (`Q1`).
  const isName = (token: string): boolean => new RegExp(`^${LETTER}\\d*$`, 'i').test(token);
  if (!tokens.every(isName) || LOOKALIKES.test(text)) return false;
  return tokens.length > 1 ? new Set(tokens).size === tokens.length : text.length <= 3 && !fitsAsRow;
}

function isWord(token: string, alphabet: Alphabet): boolean {
  const word = token.replace(/^[!-/:-@[-`{-~“‘]+/, '');
  const letters = new RegExp(`^${LETTER}{2,}`, 'i').exec(word)?.[0];
  return letters !== undefined && !LOOKALIKES.test(letters) && (letters.length > 2 || alphabet.countTiles(word) <= 2);
}

/** The line that Markdown and plain text draw below a title. */
export function isUnderline(line: string): boolean {
  return /^(-{3,}|={3,})\s*$/.test(line);
}
