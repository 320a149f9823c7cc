import type { ImageData } from 'fast-png';
import type { Grid } from '../grid/grid.js';
import { MAX_TILES } from '../grid/limits.js';
import { requireFits, requirePicture } from './guards.js';
import { overviewOf } from './overview.js';
import { Painter, SMALLEST_DRAWN_TILE } from './paint.js';
import { type Palette, rgbOf } from './palette.js';
import { type Picture, wholeOf } from './picture.js';
import { RasterSurface } from './raster.js';
import { EVERYTHING, type ImageOptions, layOut, paintSheet, settingsOf } from './sheet.js';

/** The picture as the bytes of a PNG file. A very large grid gets a pixel a tile and nothing around it. */
export async function toPng(picture: Picture, options: ImageOptions = {}): Promise<Uint8Array> {
  const { tileSize, palette } = settingsOf(requirePicture(picture), options);
  const image = (tileSize < SMALLEST_DRAWN_TILE ? plainImage : drawnImage)(picture, tileSize, palette);
  const { encode } = await import('fast-png');
  return encode(image);
}

function drawnImage(picture: Picture, tileSize: number, palette: Palette): ImageData {
  const sheet = layOut(picture, tileSize);
  requireFits(sheet, MAX_TILES, 'pixels');
  const surface = new RasterSurface(sheet, picture, palette);
  paintSheet(picture, sheet, surface, palette);
  new Painter(picture, surface, palette, sheet.grid).paintGrid(EVERYTHING);
  return { width: sheet.width, height: sheet.height, data: surface.bitmap.pixels, channels: 3 };
}

function plainImage(picture: Picture, tileSize: number, palette: Palette): ImageData {
  requireFits({ width: picture.width * tileSize, height: picture.height * tileSize }, MAX_TILES, 'pixels');
  const overview = overviewOf(picture, wholeOf(picture), palette);
  const { width, height, cells } = tileSize === 1 ? overview : enlarge(overview, tileSize);
  return { width, height, data: cells, channels: 1, palette: overview.colors.map(rgbOf) };
}

function enlarge(grid: Grid, factor: number): Grid {
  const [width, height] = [grid.width * factor, grid.height * factor];
  const cells = new Uint8Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const start = Math.floor(y / factor) * grid.width;
    for (let x = 0; x < width; x++) cells[to++] = grid.cells[start + Math.floor(x / factor)];
  }
  return { width, height, cells };
}
