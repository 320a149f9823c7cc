import type { Tile } from 'gridwright/logic';
import type { Block, Size } from '../state/rows.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where the grid's top left corner lies on the board, and how wide a tile is, in CSS pixels. */
export interface Camera extends Point {
  readonly tileSize: number;
}

/** Tiles smaller than this can't be aimed at, so a drag pans and the keyboard zooms in. */
export const SMALLEST_USABLE_TILE = 6;
const COMFORTABLE_TILE = 24;
const LARGEST_FITTED_TILE = 84;
const LARGEST_TILE = 200;
/** Room for the rulers. */
const MARGIN = 24;
/** A phone's board is smaller than this on one side at least. */
const SMALL_BOARD = 400;
/** So much of the grid always stays on the board. */
const FOOTHOLD = 48;

/** Shows the whole grid with the tiles that border it. A small board shows less beyond its far sides. */
export function fit(grid: Size, board: Size): Camera {
  const isSmall = Math.min(board.width, board.height) < SMALL_BOARD;
  const [margin, border] = isSmall ? [MARGIN / 4, 0.5] : [MARGIN, 1];
  const largest = (room: number, tiles: number): number => Math.max(1, room - MARGIN - margin) / (1 + tiles + border);
  const exact = Math.min(largest(board.width, grid.width), largest(board.height, grid.height), LARGEST_FITTED_TILE);
  const tileSize = exact < 8 ? exact : Math.floor(exact);
  const centred = (room: number, tiles: number): number =>
    Math.round(Math.max(MARGIN + tileSize, (room - tiles * tileSize) / 2));
  return { x: centred(board.width, grid.width), y: centred(board.height, grid.height), tileSize };
}

/** Puts a block in the middle, as large as is comfortable. Gives nothing if its tiles would be too small to read. */
export function framing(block: Block, board: Size): Camera | undefined {
  const tileSize = Math.min(fit(block, board).tileSize, 2 * COMFORTABLE_TILE);
  if (tileSize < 2 * SMALLEST_USABLE_TILE) return undefined;
  const [across, down] = [block.col + block.width / 2, block.row + block.height / 2];
  return { x: board.width / 2 - across * tileSize, y: board.height / 2 - down * tileSize, tileSize };
}

/** Zooms by `factor` while the spot of the grid under `from` moves to `to`. */
export function moved(camera: Camera, grid: Size, board: Size, from: Point, to: Point, factor: number): Camera {
  const tileSize = Math.max(fit(grid, board).tileSize / 2, Math.min(LARGEST_TILE, camera.tileSize * factor));
  const scale = tileSize / camera.tileSize;
  const kept = (corner: number, tiles: number, room: number): number =>
    Math.max(FOOTHOLD - tiles * tileSize, Math.min(room - FOOTHOLD, corner));
  return {
    x: kept(to.x - (from.x - camera.x) * scale, grid.width, board.width),
    y: kept(to.y - (from.y - camera.y) * scale, grid.height, board.height),
    tileSize,
  };
}

/** The least change that brings a tile into view. Returns the same camera where none is needed. */
export function revealing(camera: Camera, board: Size, { row, col }: Tile): Camera {
  if (camera.tileSize < SMALLEST_USABLE_TILE) {
    const tileSize = COMFORTABLE_TILE;
    return { x: board.width / 2 - (col + 0.5) * tileSize, y: board.height / 2 - (row + 0.5) * tileSize, tileSize };
  }
  const { tileSize } = camera;
  const inView = (corner: number, tile: number, room: number): number =>
    Math.max(MARGIN - tile * tileSize, Math.min(room - (tile + 1.5) * tileSize, corner));
  const [x, y] = [inView(camera.x, col, board.width), inView(camera.y, row, board.height)];
  return x === camera.x && y === camera.y ? camera : { x, y, tileSize };
}

/** The tile may lie outside the grid. */
export function tileUnder({ x, y, tileSize }: Camera, point: Point): Tile {
  return { row: Math.floor((point.y - y) / tileSize), col: Math.floor((point.x - x) / tileSize) };
}
