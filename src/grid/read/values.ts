// Grids that a caller of the library holds as values, not as text.

import { describeValue } from '../arguments.js';
import { GridwrightError } from '../error.js';
import { describeSize, type Grid, tileAt } from '../grid.js';
import { MAX_TILES, requireSize } from '../limits.js';
import { type Alphabet, NO_TILE } from './alphabet.js';
import { Builder, type Listener, TOO_MANY_TILES } from './builder.js';
import { utf8 } from './characters.js';
import { readString } from './row.js';
import { type ReadOptions, Source } from './source.js';

/** The text of a row of cells, in which an offset is a column. */
const NO_BYTES = new Uint8Array(0);

type Items = string | ArrayLike<unknown>;

function isRow(row: unknown): row is Items {
  return typeof row === 'string' || Array.isArray(row) || (ArrayBuffer.isView(row) && 'length' in row);
}

/** Reads an array whose rows are strings or arrays of cells. */
export function readRows(rows: readonly unknown[], alphabet: Alphabet, options: ReadOptions, listener: Listener): Grid {
  const plain = copyPlainRows(rows, alphabet);
  if (plain) return plain;
  const grid = new Builder(new Source(NO_BYTES, options), alphabet, mostCells(rows, options), listener);
  for (const row of rows as readonly Items[]) {
    grid.source = new Source(typeof row === 'string' ? utf8(row) : NO_BYTES, options, grid.height);
    if (typeof row === 'string') readString(grid, 0, grid.source.bytes.length);
    else readCells(grid, row);
  }
  return grid.finish();
}

/** The fast path: equally long rows that hold tiles alone. */
function copyPlainRows(rows: readonly unknown[], alphabet: Alphabet): Grid | undefined {
  const height = rows.length;
  const width = isRow(rows[0]) ? rows[0].length : 0;
  if (width === 0 || width * height > MAX_TILES) return undefined;
  const cells = new Uint8Array(width * height);
  const largest = alphabet.numeric ? alphabet.rules.symbols.length - 1 : -1;
  for (let index = 0; index < height; index++) {
    const row = rows[index];
    if (!isRow(row) || row.length !== width) return undefined;
    const to = index * width;
    if (!(typeof row === 'string' ? copyText(row, alphabet, cells, to) : copyDigits(row, largest, cells, to))) return;
  }
  return { width, height, cells };
}

function copyText(row: string, alphabet: Alphabet, cells: Uint8Array, to: number): boolean {
  let seen = 0;
  for (let col = 0; col < row.length; col++) {
    const value = alphabet.tileOf(row.charCodeAt(col));
    cells[to + col] = value;
    seen |= value;
  }
  return seen < NO_TILE;
}

/** Works inwards from both ends, since two cells a round are faster than one. A number out of range sets the sign. */
function copyDigits(row: ArrayLike<unknown>, largest: number, cells: Uint8Array, to: number): boolean {
  let signs = 0;
  for (let low = 0, high = row.length - 1; low <= high; low++, high--) {
    const left = row[low];
    const right = row[high];
    if (typeof left !== 'number' || typeof right !== 'number') return false;
    if ((left | 0) !== left || (right | 0) !== right) return false;
    signs |= left | right | (largest - left) | (largest - right);
    cells[to + low] = left;
    cells[to + high] = right;
  }
  return signs >= 0;
}

/** Checks that all rows are rows, and bounds their cells before memory is taken for them. */
function mostCells(rows: readonly unknown[], options: ReadOptions): number {
  let [most, least] = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isRow(row)) {
      const message = `row ${index} must be a string or an array of tiles, not ${describeValue(row)}`;
      throw new Source(NO_BYTES, options, index).error(0, 'bad-argument', message);
    }
    most += row.length + 1;
    least += typeof row === 'string' && /^#|[\s,;"'\\]/.test(row.slice(0, 16)) ? 0 : row.length;
    if (least > MAX_TILES) throw new GridwrightError('too-large', TOO_MANY_TILES, { place: { file: options.file } });
  }
  return most;
}

function readCells(grid: Builder, row: ArrayLike<unknown>): void {
  const { alphabet, source } = grid;
  for (let col = 0; col < row.length; col++) {
    const cell = row[col];
    const symbol = typeof cell === 'number' ? String(cell) : cell;
    let value = typeof symbol === 'string' && symbol.length === 1 ? alphabet.tileOf(symbol.charCodeAt(0)) : NO_TILE;
    if (symbol === '') value = alphabet.empty ?? NO_TILE;
    if (value === NO_TILE) throw source.error(col, 'unknown-symbol', alphabet.describeUnknown(cell));
    grid.add(value, col);
  }
  grid.endRow(Math.min(row.length, grid.width));
}

/** A parsed grid is plain data that anyone may have made or changed, so it is checked like other input. */
export function checkGrid(grid: Grid, alphabet: Alphabet, { file }: ReadOptions): Grid {
  const { width, height } = requireSize(grid, { file });
  const { cells } = grid;
  if (cells.length !== width * height) {
    const message = `a ${describeSize(grid)} grid has ${width * height} cells, not ${cells.length}`;
    throw new GridwrightError('wrong-size', message, { place: { file, argument: 'cells' } });
  }
  const { name, symbols } = alphabet.rules;
  const largest = symbols.length - 1;
  let index = 0;
  while (index < cells.length && cells[index] <= largest) index++;
  if (index === cells.length) return grid;
  const message = `the cells of ${name} are 0 to ${largest}, not ${cells[index]}`;
  const { row, col } = tileAt(grid, index);
  throw new Source(NO_BYTES, { file }, row).error(col, 'unknown-symbol', message);
}
