// What the import `#png` is outside Node.

import type { Budget } from '../grid/budget.js';
import type { Size } from '../grid/grid.js';
import type { Rgb } from './palette.js';

/** Three bytes a pixel, or one that is an index into `palette`. */
export interface Pixels extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly channels: 1 | 3;
  readonly palette?: Rgb[];
}

/** The encoder runs in one go: once it has begun, nothing stops it. */
export async function encodePng(pixels: Pixels, budget: Budget): Promise<Uint8Array> {
  const { encode } = await import('fast-png');
  budget.throwIfStopped();
  return encode(pixels);
}
