/** A place on a grid. Both numbers count from 0. */
export interface Tile {
  readonly row: number;
  readonly col: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle of small numbers, row after row: the cell of a tile is `cells[row * width + col]`. */
export interface Grid extends Size {
  readonly cells: Uint8Array;
}

/** A grid in any form a caller may have it: a file's text or bytes, rows of text, rows of cells, or a parsed grid. */
export type GridInput = string | Uint8Array | readonly (string | readonly (string | number)[])[] | Grid;

/** The place of `position` on a circle of `length` places. */
export function wrap(position: number, length: number): number {
  return ((position % length) + length) % length;
}

export function tileAt({ width }: Size, index: number): Tile {
  return { row: Math.floor(index / width), col: index % width };
}

export function indexOf({ width }: Size, { row, col }: Tile): number {
  return row * width + col;
}

/** The index of the tile `rows` below and `cols` to the right of the tile at `index`, wrapping both ways. */
export function stepFrom({ width, height }: Size, index: number, rows: number, cols: number): number {
  return wrap(Math.floor(index / width) + rows, height) * width + wrap((index % width) + cols, width);
}

export function describeTile({ row, col }: Tile): string {
  return `row ${row}, col ${col}`;
}

export function describeSize({ width, height }: Size): string {
  return `${width}x${height}`;
}
