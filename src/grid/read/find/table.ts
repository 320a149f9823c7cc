// Finds the frame around a table's rows: borders, empty columns, and a label for each row.

import { describeValue } from '../../arguments.js';
import type { Builder } from '../builder.js';
import { TAB } from '../characters.js';
import type { Layout } from '../row.js';
import { areTiles, cellsOf, counts, HEAD_LINES, type Line, labelOf, SEPARATORS } from './head.js';
import { CAPTION, CORNER, type Heading } from './heading.js';
import { isName, OUTPUT, ROW_COUNT } from './prose.js';

export interface Framing extends Layout {
  /** Nothing before this offset is part of a row. */
  readonly body: number;
  /** The first of labels that count the rows, or '' for labels that name them. */
  readonly firstLabel?: string;
}

export const BARE_TABLE: Framing = { body: 0, delimiters: ',;', first: 0, last: Infinity };
const BORDER_OR_TILE = 'this row has another number of cells than the first: in a ruled table, write the tile | as \\|';

export function findTable(grid: Builder, lines: Line[], delimiters: string, { top, header }: Heading): Framing {
  const { source, alphabet } = grid;
  const isWords = ({ text, cells }: Line) => /^\p{L}\D*$/u.test(text) && !cells.some((cell) => alphabet.spells(cell));
  const end = lines.findIndex(
    (line, at) => at > top && (OUTPUT.test(line.text) || ROW_COUNT.test(line.text) || isWords(line)),
  );
  const rows = lines.slice(top, end < 0 ? undefined : end);
  const { at = 0, text = '' } = rows[0] ?? {};
  const [caption] = CAPTION.exec(text) ?? [];
  if (caption && (rows.length === 1 || /input/i.test(caption))) {
    source.note(at, `skipped the caption ${describeValue(caption.trim())}`);
    return { ...BARE_TABLE, body: at + caption.length };
  }
  const isBoxed = delimiters !== SEPARATORS;
  const uneven = rows.find(({ cells }) => cells.length !== (header ?? rows[0]).cells.length);
  if (uneven && delimiters.includes('|') && !alphabet.numeric)
    throw source.error(uneven.at, 'ambiguous', BORDER_OR_TILE);
  const labels = findLabels(grid, rows, delimiters, header && { ...header, isTitle: header.isTitle && !isBoxed });
  const rests = labels?.rests ?? rows.map((row) => row.text);
  const cells = rests.map((rest) => cellsOf(rest, delimiters)).filter((row) => row.some(Boolean));
  const table = { ...BARE_TABLE, body: top === 0 ? 0 : at, firstLabel: labels?.first };

  // A border or a label leaves an empty cell before the tiles, and a border one after them.
  const first = (isBoxed || labels) && cells[0]?.[0] === '' ? 1 : 0;
  const last = (cells[0]?.length ?? 0) - 1;
  if (isBoxed) return { ...table, delimiters, first, last: cells.every((row) => row.at(-1) === '') ? last - 1 : last };
  const isNamed = !!header && header.cells.length === rows[0].cells.length && header.cells.at(-1) !== '';
  const isRemark = (cell = ''): boolean => isName(cell, alphabet) && (isNamed || /\p{L}{4}/u.test(cell));
  if (last > 1 && (isNamed || rows.length > 1) && cells.every((row) => isRemark(row[last]))) {
    source.note(at, 'skipped the last column, which holds words');
    return { ...table, delimiters, first, last: last - 1, hasRemarks: true };
  }
  if (labels) return { ...table, first, delimiters: /\S\t/.test(text) ? delimiters : ',;' };
  if (!rests.some((rest) => /^[^#]*[,;]/.test(rest))) return { ...table, ...findTabs(grid, rows) };
  // A spreadsheet saves empty columns around a range. Where an empty cell is a tile, they are part of the grid.
  const range = filledColumns(cells);
  const hasMargin = range.first > 0 || cells.some((row) => row.length > range.last + 1);
  if (!hasMargin || isNamed || alphabet.empty !== undefined) return table;
  source.note(at, 'skipped the empty columns beside the grid');
  return { ...table, ...range };
}

function filledColumns(rows: readonly string[][]) {
  const first = Math.min(...rows.map((row) => row.findIndex(Boolean)));
  return { first, last: Math.max(...rows.map((row) => row.findLastIndex(Boolean))) };
}

/** A tab is a spreadsheet's separator or an editor's indentation. Gives the grid's columns in the first case only. */
function findTabs(grid: Builder, lines: readonly Line[]): Layout | undefined {
  const { source, alphabet } = grid;
  const cut = lines.map(({ text }) => text.replace(/#.*|["'\p{Z}\p{Cf}]/gu, '').split('\t'));
  const rows = cut.filter((row) => row.some(Boolean));
  if (rows.flat().some((cell) => alphabet.countTiles(cell) > 1 && !alphabet.isTile(cell))) return undefined;
  const { first, last } = filledColumns(rows);
  const tiled = first < last ? { delimiters: SEPARATORS, first, last } : undefined;
  if (alphabet.empty === undefined) return tiled;

  // Where an empty cell is a tile, tabs before or after every row may be whole columns of them.
  const all = { delimiters: SEPARATORS, first: 0, last: Infinity };
  if (grid.isSpreadsheet) return all;
  const spellsEmpty = rows.flat().some((cell) => alphabet.tileOf(cell.charCodeAt(0)) === alphabet.empty);
  const isTight = first === 0 && rows.some((row) => row.length <= last + 1);
  if (last < 0 || (!tiled && (isTight || spellsEmpty))) return undefined;
  if (isTight) return spellsEmpty && rows.every((row) => row.length > last) ? tiled : all;
  // The rows below the head may fill more columns.
  if (!spellsEmpty && (tiled || lines.length === HEAD_LINES)) return all;
  const fact = 'the tabs before or after every row may be white space or empty tiles';
  throw source.error(source.bytes.indexOf(TAB), 'ambiguous', `${fact}: remove them, or write . in each empty cell`);
}

/** A first column that counts the rows or names them. One that could be tiles needs a header to say that it is not. */
function findLabels({ source, alphabet }: Builder, rows: Line[], delimiters: string, header: Heading['header']) {
  const labels = rows.map(({ text }) => labelOf(text, delimiters));
  const names = labels.map(({ name }) => name);
  const rests = rows.map(({ text }, at) => text.slice(labels[at].prefix.length));
  const areNames = names.every((name) => isName(name, alphabet)) && new Set(names).size === names.length;
  const width = cellsOf(rests[0] ?? '', delimiters).filter(Boolean).length;
  if (width === 0 || !(counts(names) || areNames)) return undefined;
  const hasCorner =
    header && (header.cells.length > width ? CORNER.test(header.cells[0]) : header.cells.length === width);
  const areMarked = labels.some(
    ({ name, prefix }) => prefix.endsWith(':') || !(/^\d+$/.test(name) || alphabet.spells(name)),
  );
  const mayBeTiles = !areMarked && areTiles(names, alphabet);
  if (!hasCorner && (mayBeTiles || rows.length < (areMarked ? 2 : 3))) return undefined;
  // Below a mere title, a text that is a grid as it stands is read so.
  const { unique = '' } = alphabet.rules;
  const clashes = (rest: string): boolean =>
    /[-tf\u2212]/i.test(rest) || (names.includes(unique) && rest.includes(unique));
  if (mayBeTiles && header?.isTitle && !rests.some(clashes)) {
    source.note(rows[0].at, 'read the first column as tiles; remove it if it numbers the rows');
    return undefined;
  }
  source.note(rows[0].at, `skipped the first column, which ${counts(names) ? 'numbers' : 'names'} the rows`);
  return { first: counts(names) ? names[0] : '', rests };
}
