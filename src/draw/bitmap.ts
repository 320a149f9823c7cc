import type { Size } from '../grid/grid.js';
import type { Point, Shape } from './figures.js';
import { type Rgb, rgbOf } from './palette.js';

/** Pixels of red, green and blue, and just enough drawing for the shapes of a picture. */
export class Bitmap {
  readonly pixels: Uint8ClampedArray;

  constructor(readonly size: Size) {
    this.pixels = new Uint8ClampedArray(size.width * size.height * 3);
  }

  /** The edges go to the nearest pixel boundary, which keeps lines sharp. */
  fillRect(x: number, y: number, width: number, height: number, color: string, opacity: number): void {
    const rgb = rgbOf(color);
    const [left, right] = clip(Math.round(x), Math.round(x + width), this.size.width);
    const [top, bottom] = clip(Math.round(y), Math.round(y + height), this.size.height);
    const start = (row: number): number => (row * this.size.width + left) * 3;
    for (let row = top; row < bottom && left < right; row++) {
      if (opacity === 1 && row > top) this.pixels.copyWithin(start(row), start(top), start(top) + (right - left) * 3);
      else for (let col = left; col < right; col++) this.blend(col, row, rgb, opacity);
    }
  }

  /** Covers each pixel by how far its centre lies inside the shape, which smooths the edges. */
  fillShape({ points, width, color }: Shape): void {
    const rgb = rgbOf(color);
    const reach = (width ?? 0) / 2 + 1;
    const span = (axis: 0 | 1, limit: number): [number, number] => {
      const places = points.map((point) => point[axis]);
      return clip(Math.floor(Math.min(...places) - reach), Math.ceil(Math.max(...places) + reach), limit);
    };
    const [[left, right], [top, bottom]] = [span(0, this.size.width), span(1, this.size.height)];
    const outline = width === undefined ? [...points, points[0]] : points;
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const [x, y] = [col + 0.5, row + 0.5];
        const distance = distanceTo(outline, x, y);
        const depth = width === undefined ? (encloses(outline, x, y) ? distance : -distance) : width / 2 - distance;
        if (depth > -0.5) this.blend(col, row, rgb, Math.min(1, depth + 0.5));
      }
    }
  }

  /** The source must lie wholly inside. */
  copy({ size, pixels }: Bitmap, x: number, y: number): void {
    const stride = size.width * 3;
    for (let row = 0; row < size.height; row++) {
      this.pixels.set(pixels.subarray(row * stride, (row + 1) * stride), ((y + row) * this.size.width + x) * 3);
    }
  }

  private blend(x: number, y: number, rgb: Rgb, share: number): void {
    const { pixels } = this;
    const at = (y * this.size.width + x) * 3;
    for (let channel = 0; channel < 3; channel++) pixels[at + channel] += (rgb[channel] - pixels[at + channel]) * share;
  }
}

function clip(from: number, to: number, limit: number): [number, number] {
  return [Math.max(0, from), Math.min(limit, to)];
}

function distanceTo(line: readonly Point[], x: number, y: number): number {
  let least = Infinity;
  for (let at = 1; at < line.length; at++) {
    const from = line[at - 1];
    const runX = line[at][0] - from[0];
    const runY = line[at][1] - from[1];
    const offX = x - from[0];
    const offY = y - from[1];
    const along = Math.max(0, Math.min(1, (offX * runX + offY * runY) / (runX * runX + runY * runY || 1)));
    least = Math.min(least, (offX - along * runX) ** 2 + (offY - along * runY) ** 2);
  }
  return Math.sqrt(least);
}

/** A point is inside a closed outline when a ray from it crosses the outline an odd number of times. */
function encloses(outline: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  for (let at = 1; at < outline.length; at++) {
    const from = outline[at - 1];
    const to = outline[at];
    if (from[1] > y === to[1] > y) continue;
    if (x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) inside = !inside;
  }
  return inside;
}
