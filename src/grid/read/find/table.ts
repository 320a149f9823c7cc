// Finds the frame around a table's rows: borders, empty columns, and a label for each row.

import { describeValue } from '../../arguments.js';
import type { Builder } from '../builder.js';
import type { Layout } from '../row.js';
import { areTiles, cellsOf, counts, type Line, labelOf } from './head.js';
import { CAPTION, CORNER, type CutLine, findHeading, type Heading } from './heading.js';
import { BOX_RULE, isName, OUTPUT } from './prose.js';
import { findTabs } from './tabs.js';

export interface Table extends Layout, Pick<Heading, 'size'> {
  /** Nothing before this offset is part of a row. */
  readonly body: number;
  readonly isBoxed?: boolean;
  /** The first of labels that count the rows, or '' for labels that name them. */
  readonly firstLabel?: string;
}

export const BARE_TABLE: Table = { body: 0, delimiters: ',;', first: 0, last: Infinity };
const BARS = '│┃║┆┊';
const PIPE_AND_TILE = /\|[ "':]*([-+\d]|true|false)/i;
const ASCII_RULE = /^[-=:+| ]*[-=][-=+]/;
const BORDER_OR_TILE = 'this row has another number of cells than the first: in a ruled table, write the tile | as \\|';

export function findTable(grid: Builder, head: readonly Line[]): Table {
  const { source, alphabet } = grid;
  // Where | is a tile, only a rule can make it a border.
  const hasPipes = head.some(({ text }) => (alphabet.numeric ? PIPE_AND_TILE : ASCII_RULE).test(text));
  const bars = hasPipes ? `|${BARS}` : BARS;
  const isBoxed = head.some(({ text }) => text.match(`[${bars}]`));
  const delimiters = `,;\t${isBoxed ? bars : ''}`;
  const borders = new RegExp(`^\\s*[${bars}]|[${bars}]\\s*$`, 'g');
  const isRule = (line?: Line): boolean => isBoxed && BOX_RULE.test(line?.text ?? '');
  const lines = head.flatMap((line, index): CutLine[] => {
    const inside = isBoxed ? line.text.replace(borders, '') : line.text;
    return isRule(line) ? [] : [{ ...line, cells: cellsOf(inside, delimiters), hasRuleBelow: isRule(head[index + 1]) }];
  });
  const { top, header, size } = findHeading(grid, lines);
  const end = lines.findIndex(({ text }, index) => index > top && (OUTPUT.test(text) || /^[[(]\d+ row/.test(text)));
  const rows = lines.slice(top, end < 0 ? undefined : end);
  if (rows.length === 0) return BARE_TABLE;

  const [{ at, text }] = rows;
  const [caption] = CAPTION.exec(text) ?? [];
  if (caption && (rows.length === 1 || /input/i.test(caption))) {
    source.note(at, `skipped the caption ${describeValue(caption.trim())}`);
    return { ...BARE_TABLE, body: at + caption.length };
  }
  const uneven = rows.find(({ cells }) => cells.length !== (header ?? rows[0]).cells.length);
  if (uneven && hasPipes && isBoxed && !alphabet.numeric) throw source.error(uneven.at, 'ambiguous', BORDER_OR_TILE);
  const firstLabel = findLabels(grid, rows, delimiters, header && { ...header, isTitle: header.isTitle && !isBoxed });
  const rests = rows.map((row) =>
    row.text.slice(firstLabel === undefined ? 0 : labelOf(row.text, delimiters).prefix.length),
  );
  const cells = rests.map((rest) => cellsOf(rest, delimiters)).filter((row) => row.some(Boolean));
  const table = { ...BARE_TABLE, body: at === head[0].at ? 0 : at, isBoxed, size, firstLabel };
  if (cells.length === 0) return { ...table, ...findTabs(grid, table.body) };

  // A border or a label leaves an empty cell before the tiles, and a border one after them.
  const first = (isBoxed || firstLabel !== undefined) && cells[0][0] === '' ? 1 : 0;
  const last = cells[0].length - 1;
  if (isBoxed) return { ...table, delimiters, first, last: cells.every((row) => row.at(-1) === '') ? last - 1 : last };
  const lastName = header?.cells.length === rows[0].cells.length ? header.cells.at(-1) : undefined;
  const isRemark = (cell = ''): boolean => isName(cell, alphabet) && (!!lastName || /\p{L}{4}/u.test(cell));
  if ((lastName || rows.length > 1) && cells.every((row) => row.length > 2 && isRemark(row[last]))) {
    source.note(at, 'skipped the last column, which holds words');
    return { ...table, delimiters, first, last: last - 1, hasRemarks: true };
  }
  if (firstLabel !== undefined) return { ...table, first, delimiters: /\S\t/.test(text) ? delimiters : ',;' };
  // A spreadsheet saves empty columns around a range. Where an empty cell is a tile, they are part of the grid.
  const left = Math.min(...cells.map((row) => row.findIndex(Boolean)));
  const right = Math.max(...cells.map((row) => row.findLastIndex(Boolean)));
  const hasMargin = /[,;]/.test(text) && !lastName && (left > 0 || cells.some((row) => row.length > right + 1));
  if (!hasMargin || alphabet.empty !== undefined) return { ...table, ...findTabs(grid, table.body) };
  source.note(at, 'skipped the empty columns beside the grid');
  return { ...table, first: left, last: right };
}

/** A first column that counts the rows or names them. One that could be tiles needs a header to say that it is not. */
function findLabels({ source, alphabet }: Builder, rows: CutLine[], delimiters: string, header: Heading['header']) {
  const labels = rows.map(({ text }) => labelOf(text, delimiters));
  const names = labels.map(({ name }) => name);
  const rests = rows.map(({ text }, at) => text.slice(labels[at].prefix.length));
  const areNames = names.every((name) => isName(name, alphabet)) && new Set(names).size === names.length;
  const width = cellsOf(rests[0], delimiters).filter(Boolean).length;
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
    /true|false|-/i.test(rest) || (names.includes(unique) && rest.includes(unique));
  if (mayBeTiles && header?.isTitle && !rests.some(clashes)) {
    source.note(rows[0].at, 'read the first column as tiles; remove it if it numbers the rows');
    return undefined;
  }
  source.note(rows[0].at, `skipped the first column, which ${counts(names) ? 'numbers' : 'names'} the rows`);
  return counts(names) ? names[0] : '';
}
