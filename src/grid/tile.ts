import type { Size, Tile } from './grid.js';

export function isTile(value: unknown): value is Tile {
  const tile = value as Partial<Tile> | null | undefined;
  return Number.isInteger(tile?.row) && Number.isInteger(tile?.col);
}

export function contains({ width, height }: Size, { row, col }: Tile): boolean {
  return row >= 0 && row < height && col >= 0 && col < width;
}
