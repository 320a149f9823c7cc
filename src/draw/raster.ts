import type { Size } from '../grid/grid.js';
import { Bitmap } from './bitmap.js';
import type { Point, Shape } from './figures.js';
import { strokesOf } from './lettering.js';
import { type Surface, type TextStyle, widthOfText } from './paint.js';
import type { Palette } from './palette.js';
import type { Picture } from './picture.js';
import { shapesOf } from './stamp.js';

const SHARE_BEFORE_ANCHOR = { start: 0, middle: 0.5, end: 1 };

/** Draws into memory, without a canvas or a font, so that every platform makes the same image. */
export class RasterSurface implements Surface {
  readonly bitmap: Bitmap;
  private readonly sprites = new Map<string, Bitmap>();

  constructor(
    size: Size,
    private readonly picture: Picture,
    private readonly palette: Palette,
  ) {
    this.bitmap = new Bitmap(size);
  }

  rect(x: number, y: number, width: number, height: number, color: string, opacity = 1): void {
    this.bitmap.fillRect(x, y, width, height, color, opacity);
  }

  shapes(shapes: readonly Shape[], x: number, y: number, size: number): void {
    for (const shape of shapes) this.bitmap.fillShape(placed(shape, x + size / 2, y + size / 2, size));
  }

  stamp(stamp: number, x: number, y: number, size: number): void {
    const key = `${stamp} ${size}`;
    let sprite = this.sprites.get(key);
    if (!sprite) {
      sprite = new Bitmap({ width: size, height: size });
      for (const shape of shapesOf(stamp, this.picture, this.palette)) {
        sprite.fillShape(placed(shape, size / 2, size / 2, size));
      }
      this.sprites.set(key, sprite);
    }
    this.bitmap.copy(sprite, x, y);
  }

  text(text: string, x: number, y: number, { size, color, align, bold }: TextStyle): void {
    const width = bold ? 0.125 : 0.1;
    let left = x - widthOfText(text, size) * SHARE_BEFORE_ANCHOR[align];
    for (const character of text) {
      const advance = widthOfText(character, size);
      for (const points of strokesOf(character)) {
        this.bitmap.fillShape(placed({ points, width, color }, left + advance / 2, y, size));
      }
      left += advance;
    }
  }
}

function placed({ points, width, color }: Shape, x: number, y: number, scale: number): Shape {
  return {
    points: points.map((point): Point => [x + point[0] * scale, y + point[1] * scale]),
    width: width && width * scale,
    color,
  };
}
