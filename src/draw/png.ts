import { encodePng } from '#png';
import { Budget, orUnknown, RUN_OPTIONS, type RunOptions, type Unknown } from '../grid/budget.js';
import type { Grid } from '../grid/grid.js';
import { MAX_TILES } from '../grid/limits.js';
import { checkOptions } from '../grid/options.js';
import type { Steps } from '../grid/steps.js';
import type { Pixels } from './encode.js';
import { requireFits, requirePicture } from './guards.js';
import { overviewOf } from './overview.js';
import { Painter, SMALLEST_DRAWN_TILE } from './paint.js';
import { type Palette, rgbOf } from './palette.js';
import { type Picture, wholeOf } from './picture.js';
import { RasterSurface } from './raster.js';
import { EVERYTHING, IMAGE_OPTIONS, type ImageOptions, paintSheet, settingsOf, sheetFor } from './sheet.js';

export interface PngOptions extends ImageOptions, RunOptions {}

/** Options with which a call cannot be stopped. */
type Unlimited = PngOptions & { readonly timeoutMs?: undefined; readonly signal?: undefined };

/**
 * The picture as the bytes of a PNG file. A very large grid gets a pixel a tile and nothing around it. Only a call
 * with a time limit or a signal can give `unknown`.
 */
export function toPng(picture: Picture, options?: Unlimited): Promise<Uint8Array>;
export function toPng(picture: Picture, options: PngOptions): Promise<Uint8Array | Unknown>;
// Inference, as in `ReturnType`, reads the last signature.
export function toPng(picture: Picture, options?: ImageOptions): Promise<Uint8Array>;
export async function toPng(picture: Picture, options: PngOptions = {}): Promise<Uint8Array | Unknown> {
  const budget = new Budget(checkOptions(options, [...IMAGE_OPTIONS, ...RUN_OPTIONS]));
  requirePicture(picture);
  const work = (): Promise<Uint8Array> => pngOf(picture, options, budget);
  return options.timeoutMs === undefined && options.signal === undefined ? work() : orUnknown(budget, work);
}

/** Throws `GaveUp`. */
export async function pngOf(picture: Picture, options: ImageOptions, budget: Budget): Promise<Uint8Array> {
  const { tileSize, palette } = settingsOf(picture, options);
  const pixelsOf = tileSize < SMALLEST_DRAWN_TILE ? plainPixels : drawnPixels;
  return encodePng(await budget.run(pixelsOf(picture, tileSize, palette)), budget);
}

function* drawnPixels(picture: Picture, tileSize: number, palette: Palette): Steps<Pixels> {
  const sheet = sheetFor(picture, tileSize);
  requireFits(sheet, MAX_TILES, 'pixels');
  const surface = new RasterSurface(sheet, picture, palette);
  paintSheet(picture, sheet, surface, palette);
  yield* new Painter(picture, surface, palette, sheet.grid).paintGrid(EVERYTHING);
  return { width: sheet.width, height: sheet.height, data: surface.bitmap.pixels, channels: 3 };
}

function* plainPixels(picture: Picture, tileSize: number, palette: Palette): Steps<Pixels> {
  requireFits({ width: picture.width * tileSize, height: picture.height * tileSize }, MAX_TILES, 'pixels');
  const overview = yield* overviewOf(picture, wholeOf(picture), palette);
  const { width, height, cells } = tileSize === 1 ? overview : enlarge(overview, tileSize);
  return { width, height, data: cells, channels: 1, palette: overview.colors.map(rgbOf) };
}

function enlarge(grid: Grid, factor: number): Grid {
  const [width, height] = [grid.width * factor, grid.height * factor];
  const cells = new Uint8Array(width * height);
  for (let row = 0; row < grid.height; row++) {
    const start = row * factor * width;
    for (let x = 0; x < width; x++) cells[start + x] = grid.cells[row * grid.width + Math.floor(x / factor)];
    for (let copy = 1; copy < factor; copy++) cells.copyWithin(start + copy * width, start, start + width);
  }
  return { width, height, cells };
}
