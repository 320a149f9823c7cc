// Grids that a caller of the library holds as values, not as text.

import { describeValue } from '../arguments.js';
import { type ErrorCode, GridwrightError, type Place } from '../error.js';
import { describeSize, describeTile, type Grid, type Tile, tileAt } from '../grid.js';
import { MAX_TILES, requireSize } from '../limits.js';
import { type Alphabet, NO_TILE } from './alphabet.js';
import { Builder, describeRagged, type Listener, TOO_MANY_TILES } from './builder.js';
import { utf8 } from './characters.js';
import { readString } from './row.js';
import { isBytes, type ReadOptions, Source } from './source.js';

/** One string of an array of rows. Its faults are placed by tile, as it has no line. */
class RowSource extends Source {
  row = 0;

  override placeOf(offset: number): Place {
    return { file: this.options.file, tile: { row: this.row, col: this.text(0, offset).length } };
  }

  override error(offset: number, code: ErrorCode, message: string): GridwrightError {
    const place = this.placeOf(offset);
    const where = place.tile && !message.startsWith('row ') ? `${describeTile(place.tile)}: ` : '';
    return new GridwrightError(code, where + message, { place, excerpt: this.excerptAt(offset) });
  }

  override note(_offset: number, message: string): void {
    this.options.onNote?.(message);
  }
}

type Row = string | ArrayLike<unknown>;

function isRow(row: unknown): row is Row {
  return typeof row === 'string' || Array.isArray(row) || (ArrayBuffer.isView(row) && 'length' in row);
}

/** Reads an array whose rows are strings or arrays of cells. */
export function readRows(rows: readonly unknown[], alphabet: Alphabet, options: ReadOptions, listener: Listener): Grid {
  if (rows.length === 0) throw alphabet.noGrid(options.file);
  const plain = copyPlainRows(rows, alphabet);
  if (plain) return plain;
  const grid = new Builder(new RowSource(utf8(''), options), alphabet, mostCells(rows, options), listener);
  for (const row of rows as readonly Row[]) {
    if (typeof row === 'string') {
      grid.source = Object.assign(new RowSource(utf8(row), options), { row: grid.height });
      readString(grid, 0, grid.source.bytes.length);
    } else readCells(grid, row, options);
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
function mostCells(rows: readonly unknown[], { file }: ReadOptions): number {
  let [most, least] = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isRow(row)) {
      const message = `row ${index} must be a string or an array of tiles, not ${describeValue(row)}`;
      throw new GridwrightError('bad-argument', message, { place: { file, tile: { row: index, col: 0 } } });
    }
    most += row.length + 1;
    least += typeof row === 'string' && /^#|[\s,;"'\\]/.test(row.slice(0, 16)) ? 0 : row.length;
    if (least > MAX_TILES) throw new GridwrightError('too-large', TOO_MANY_TILES, { place: { file } });
  }
  return most;
}

function readCells(grid: Builder, row: ArrayLike<unknown>, { file }: ReadOptions): void {
  const { alphabet, width, height } = grid;
  if (row.length === 0 || (height > 0 && row.length !== width)) {
    if (height === 0) throw alphabet.noGrid(file);
    const tile = { row: height, col: Math.min(row.length, width) };
    throw new GridwrightError('ragged', describeRagged(height, row.length, width), { place: { file, tile } });
  }
  for (let col = 0; col < row.length; col++) {
    const cell = row[col];
    const symbol = typeof cell === 'number' ? String(cell) : cell;
    let value = typeof symbol === 'string' && symbol.length === 1 ? alphabet.tileOf(symbol.charCodeAt(0)) : NO_TILE;
    if (symbol === '') value = alphabet.empty ?? NO_TILE;
    if (value === NO_TILE) throw tileError('unknown-symbol', grid.tile, alphabet.describeUnknown(cell), file);
    grid.add(value, 0);
  }
  grid.endRow(0);
}

export function tileError(code: ErrorCode, tile: Tile, message: string, file: string | undefined): GridwrightError {
  return new GridwrightError(code, `${describeTile(tile)}: ${message}`, { place: { file, tile } });
}

export function isGrid(input: unknown): input is Grid {
  return typeof input === 'object' && input !== null && 'cells' in input && isBytes(input.cells);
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
  const kinds = symbols.length;
  let index = 0;
  while (index < cells.length && cells[index] < kinds) index++;
  if (index === cells.length) return grid;
  const message = `the cells of ${name} are 0 to ${kinds - 1}, not ${cells[index]}`;
  throw tileError('unknown-symbol', tileAt(grid, index), message, file);
}
