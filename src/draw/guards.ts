import { badArgument, requireInteger, requireOptions } from '../grid/arguments.js';
import { GridwrightError } from '../grid/error.js';
import { describeSize, indexOf, type Size, type Tile } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import type { Picture } from './picture.js';

export function requirePicture(picture: Picture): Picture {
  if (picture?.tones?.cells instanceof Uint8Array && picture.tones.cells.length === picture.width * picture.height)
    return picture;
  throw badArgument('picture', 'the result of draw.logic, draw.toggle or draw.enemy', picture);
}

/** A solver's result may be passed as an overlay, whole. It is known by its `status`, or what stands for that. */
const RESULT_FIELDS = ['status', 'distance', 'zeros', 'valid'];

export function checkOverlay<Overlay extends object>(overlay: Overlay, known: readonly (keyof Overlay)[]): Overlay {
  const isResult = RESULT_FIELDS.some((field) => field in requireOptions(overlay));
  return isResult ? overlay : checkOptions(overlay, known);
}

export function requireTitle(title: string | undefined): string | undefined {
  if (title === undefined || typeof title === 'string') return title;
  throw badArgument('title', 'a string', title);
}

export function requireArray<Item>(argument: string, items: readonly Item[]): readonly Item[] {
  if (Array.isArray(items)) return items;
  throw badArgument(argument, 'an array', items);
}

/** The index of a tile, which must lie on the grid. */
export function requireTile(argument: string, size: Size, tile: Tile): number {
  const row = requireInteger(`a row in ${argument}`, tile?.row, 0, size.height - 1);
  const col = requireInteger(`a col in ${argument}`, tile?.col, 0, size.width - 1);
  return indexOf(size, { row, col });
}

/** Refuses an image before any memory is taken for it. */
export function requireFits(size: Size, most: number, unit: 'tiles' | 'pixels'): void {
  if (size.width * size.height <= most) return;
  const message = `a drawing of ${describeSize(size)} ${unit} is too large: use a smaller tile size, such as 1`;
  throw new GridwrightError('too-large', message, { place: { argument: 'tileSize' } });
}
