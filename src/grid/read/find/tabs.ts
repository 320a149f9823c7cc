import { NO_TILE } from '../alphabet.js';
import type { Builder } from '../builder.js';
import { codeAt, HASH, isLineBreak, isSeparator, nextLine, SPACE, skipSpaces, TAB } from '../characters.js';
import type { Layout } from '../row.js';
import { commentAt, fenceAt } from '../trivia.js';

/**
 * A tab is a spreadsheet's separator or an editor's indentation, and only the whole text can tell which. Gives the
 * grid's columns in the first case, and nothing in the second.
 */
export function findTabs(grid: Builder, start: number): Layout | undefined {
  const { source, alphabet } = grid;
  const { bytes } = source;
  const firstTab = bytes.indexOf(TAB, start);
  if (firstTab < 0) return undefined;
  let [first, last, fewestTabs, spellsEmpty] = [Infinity, -1, Infinity, false];
  for (let line = start; line < bytes.length; line = nextLine(bytes, line)) {
    const content = skipSpaces(bytes, line);
    if (commentAt(bytes, content) !== undefined || fenceAt(source, content) !== undefined) continue;
    let [tabs, filled] = [0, -1];
    for (let at = line; at < bytes.length && !isLineBreak(bytes[at]) && bytes[at] !== HASH; at++) {
      const value = alphabet.tileOf(codeAt(bytes, at));
      // A float, a word or a signed number is one tile.
      const isLong = alphabet.numeric && value === NO_TILE && bytes[at] > 0x2a && bytes[at] < 0x60;
      if (isSeparator(bytes[at]) || (value !== NO_TILE && filled === tabs)) return undefined;
      if (bytes[at] === TAB) tabs++;
      if (value === NO_TILE && !isLong) continue;
      while (isLong && bytes[at + 1] > SPACE) at++;
      filled = tabs;
      first = Math.min(first, tabs);
      spellsEmpty ||= value === alphabet.empty;
    }
    last = Math.max(last, filled);
    if (filled >= 0) fewestTabs = Math.min(fewestTabs, tabs);
  }
  const tiled = first < last ? { delimiters: '\t,;', first, last } : undefined;
  if (alphabet.empty === undefined) return tiled;

  // Where an empty cell is a tile, tabs before or after every row may be whole columns of them.
  const all = { delimiters: '\t,;', first: 0, last: Infinity };
  if (isSpreadsheet(grid)) return all;
  if (first === 0 && fewestTabs <= last) return tiled && (spellsEmpty && fewestTabs === last ? tiled : all);
  if (last < 0 || (!tiled && spellsEmpty)) return undefined;
  if (tiled && !spellsEmpty) return all;
  const fact = 'the tabs before or after every row may be white space or empty tiles';
  throw source.error(firstTab, 'ambiguous', `${fact}: remove them, or write . in each empty cell`);
}

export function isSpreadsheet({ source }: Builder): boolean {
  return /\.[ct]sv(\.gz)?$/i.test(source.options.file ?? '');
}
