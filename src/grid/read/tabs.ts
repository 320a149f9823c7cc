import { NO_TILE } from './alphabet.js';
import type { Builder } from './builder.js';
import { byteLength, COMMA, codeAt, HASH, isLineBreak, nextLine, SEMICOLON, skipSpaces, TAB } from './characters.js';
import type { TabColumns } from './row.js';
import { commentAt, fenceAt } from './trivia.js';

/** How the tiles of a text lie among its tabs. Columns are counted in tabs. */
interface Survey {
  firstColumn: number;
  lastColumn: number;
  fewestTabs: number;
  spellsEmpty: boolean;
}

/**
 * A tab is a spreadsheet's separator or an editor's indentation, and only the whole text can tell which. Gives the
 * grid's columns in the first case, and nothing in the second.
 */
export function findTabColumns(grid: Builder, start: number, firstTab: number): TabColumns | undefined {
  const survey = surveyTabs(grid, start);
  if (!survey) return undefined;
  const { firstColumn, lastColumn, fewestTabs, spellsEmpty } = survey;
  const isOneColumn = firstColumn >= lastColumn;
  const tiled = isOneColumn ? undefined : { first: firstColumn, last: lastColumn };
  if (grid.alphabet.empty === undefined) return tiled;

  // Where an empty cell is a tile, tabs before or after every row may be whole columns of them.
  const all = { first: 0, last: Infinity };
  if (isSpreadsheet(grid)) return all;
  const hasMargin = firstColumn > 0 || fewestTabs > lastColumn;
  if (!hasMargin) return tiled && (spellsEmpty && fewestTabs === lastColumn ? tiled : all);
  if (lastColumn < 0 || (isOneColumn && spellsEmpty)) return undefined;
  if (!isOneColumn && !spellsEmpty) return all;
  const message =
    'the tabs before or after every row may be white space or empty tiles: remove them, or write . in each empty cell';
  throw grid.source.error(firstTab, 'ambiguous', message);
}

export function isSpreadsheet({ source }: Builder): boolean {
  return /\.[ct]sv$/i.test(source.options.file ?? '');
}

/** Gives nothing if the tabs can't be separators, since others are in use or a cell would hold several tiles. */
function surveyTabs(grid: Builder, start: number): Survey | undefined {
  const { source } = grid;
  const { bytes } = source;
  const survey = { firstColumn: Infinity, lastColumn: -1, fewestTabs: Infinity, spellsEmpty: false };
  for (let line = start; line < bytes.length; line = nextLine(bytes, line)) {
    const content = skipSpaces(bytes, line);
    if (commentAt(bytes, content) !== undefined || fenceAt(source, content) !== undefined) continue;
    if (!surveyLine(grid, line, survey)) return undefined;
  }
  return survey;
}

function surveyLine({ source: { bytes }, alphabet }: Builder, line: number, survey: Survey): boolean {
  let tabs = 0;
  let lastFilled = -1;
  for (let at = line; at < bytes.length && !isLineBreak(bytes[at]) && bytes[at] !== HASH; ) {
    const code = codeAt(bytes, at);
    const value = alphabet.tileOf(code);
    at += byteLength(code);
    if (code === COMMA || code === SEMICOLON) return false;
    if (code === TAB) tabs++;
    if (alphabet.numeric && code === 0x2e) while (at < bytes.length && bytes[at] > 0x20) at++;
    if (value === NO_TILE) continue;
    if (lastFilled === tabs) return false;
    lastFilled = tabs;
    survey.firstColumn = Math.min(survey.firstColumn, tabs);
    survey.spellsEmpty ||= value === alphabet.empty;
  }
  survey.lastColumn = Math.max(survey.lastColumn, lastFilled);
  if (lastFilled >= 0) survey.fewestTabs = Math.min(survey.fewestTabs, tabs);
  return true;
}
