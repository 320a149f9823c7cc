import { badArgument, requireChoice } from '../grid/arguments.js';
import { checkOptions } from '../grid/options.js';
import { finish } from '../grid/steps.js';
import type { Shape } from './figures.js';
import { requirePicture } from './guards.js';
import { overviewOf } from './overview.js';
import { FONT_FAMILY, Painter, type Placement, SMALLEST_DRAWN_TILE, type Surface, type TextStyle } from './paint.js';
import { PALETTES, type Palette, rgbOf, THEMES, type Theme } from './palette.js';
import type { Picture, Region } from './picture.js';
import { shapesOf } from './stamp.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Where on a canvas the grid's top left corner lies and how wide a tile is, in CSS pixels. */
export interface View extends Placement {
  /** Canvas pixels to a CSS pixel; 1 by default. */
  readonly pixelRatio?: number;
  readonly theme?: Theme;
  /** Set it to false to leave out the labels, which would crowd a thumbnail. */
  readonly labels?: boolean;
}

/** What is kept between frames, for as long as the picture lives. */
interface FrameCache {
  readonly palette: Palette;
  readonly patches: Map<number, OffscreenCanvas>;
  readonly sprites: Map<number, OffscreenCanvas>;
}

const VIEW_OPTIONS = ['x', 'y', 'tileSize', 'pixelRatio', 'theme', 'labels'] as const;

const caches = new WeakMap<Picture, FrameCache>();

/** Seen from afar, a picture is drawn from square images of this many tiles across, made as they come into view. */
const PATCH = 512;
/** Drawing more tiles than this one by one drops frames, which is worth it only once they are easy to read. */
const MOST_DRAWN_TILES = 5000;
const READABLE_TILE = 16;
/** A zoom outdates every sprite at once. So many are redrawn in a frame, and the others scaled. */
const SPRITES_PER_FRAME = 24;

/**
 * Fills a browser's canvas with the part of the picture that is in view, without the title and legend. The work depends
 * on the size of the canvas, not of the grid. Returns false if, to keep a zoom smooth, it scaled some tiles that a
 * further call would draw sharp.
 */
export function toCanvas(picture: Picture, context: Context, view: View): boolean {
  requirePicture(picture);
  const { x, y, tileSize, pixelRatio = 1, theme = 'light', labels = true } = requireView(view);
  const palette = PALETTES[requireChoice('theme', theme, THEMES)];
  const [width, height] = [context.canvas.width / pixelRatio, context.canvas.height / pixelRatio];
  const visible = {
    top: Math.floor(-y / tileSize),
    left: Math.floor(-x / tileSize),
    bottom: Math.ceil((height - y) / tileSize),
    right: Math.ceil((width - x) / tileSize),
  };
  const tiles = Math.min(picture.width, width / tileSize) * Math.min(picture.height, height / tileSize);
  const surface = new CanvasSurface(context, pixelRatio, picture, cacheFor(picture, palette));
  const painter = new Painter(labels ? picture : { ...picture, labels: new Map() }, surface, palette, view);
  context.save();
  context.resetTransform();
  context.imageSmoothingEnabled = false;
  surface.rect(0, 0, width, height, palette.background);
  if (tileSize >= (tiles <= MOST_DRAWN_TILES ? SMALLEST_DRAWN_TILE : READABLE_TILE)) finish(painter.paintGrid(visible));
  else {
    surface.patches(visible, view);
    painter.paintFrame();
  }
  context.restore();
  return surface.sharp;
}

function requireView(view: View): View {
  const { x, y, tileSize, pixelRatio = 1 } = checkOptions(view, VIEW_OPTIONS);
  for (const [name, value] of Object.entries({ x, y })) {
    if (!Number.isFinite(value)) throw badArgument(name, 'a number', value);
  }
  for (const [name, value] of Object.entries({ tileSize, pixelRatio })) {
    if (!Number.isFinite(value) || value <= 0) throw badArgument(name, 'a number above 0', value);
  }
  return view;
}

function cacheFor(picture: Picture, palette: Palette): FrameCache {
  let cache = caches.get(picture);
  if (cache?.palette !== palette) {
    cache = { palette, patches: new Map(), sprites: new Map() };
    caches.set(picture, cache);
  }
  return cache;
}

class CanvasSurface implements Surface {
  sharp = true;
  private redrawn = 0;

  constructor(
    private readonly context: Context,
    private readonly ratio: number,
    private readonly picture: Picture,
    private readonly cache: FrameCache,
  ) {}

  rect(x: number, y: number, width: number, height: number, color: string, opacity = 1): void {
    const { context } = this;
    context.fillStyle = color;
    context.globalAlpha = opacity;
    context.fillRect(...this.snap(x, y, width, height));
    context.globalAlpha = 1;
  }

  shapes(shapes: readonly Shape[], x: number, y: number, size: number): void {
    drawShapes(this.context, shapes, x * this.ratio, y * this.ratio, size * this.ratio);
  }

  stamp(stamp: number, x: number, y: number, size: number): void {
    // Copying whole pixels is far quicker than scaling, so a sprite is rounded up in size and then cropped.
    const side = Math.ceil(size * this.ratio);
    let sprite = this.cache.sprites.get(stamp);
    if (!sprite || (sprite.width !== side && this.redrawn++ < SPRITES_PER_FRAME)) {
      sprite = new OffscreenCanvas(side, side);
      drawShapes(contextOf(sprite), shapesOf(stamp, this.picture, this.cache.palette), 0, 0, side);
      this.cache.sprites.set(stamp, sprite);
    }
    this.sharp &&= sprite.width === side;
    const [left, top, width, height] = this.snap(x, y, size, size);
    const scale = sprite.width / side;
    this.context.drawImage(sprite, 0, 0, width * scale, height * scale, left, top, width, height);
  }

  text(text: string, x: number, y: number, { size, color, align, bold }: TextStyle): void {
    const { context, ratio } = this;
    context.font = `${bold ? 'bold ' : ''}${size * ratio}px ${FONT_FAMILY}`;
    context.textAlign = align === 'middle' ? 'center' : align;
    context.fillStyle = color;
    context.fillText(text, x * ratio, (y + size * 0.35) * ratio);
  }

  patches(visible: Region, { x, y, tileSize }: Placement): void {
    const { width, height } = this.picture;
    const firstPatch = (tile: number): number => Math.floor(Math.max(0, tile) / PATCH) * PATCH;
    this.context.imageSmoothingEnabled = tileSize * this.ratio < 2;
    for (let top = firstPatch(visible.top); top < Math.min(height, visible.bottom); top += PATCH) {
      for (let left = firstPatch(visible.left); left < Math.min(width, visible.right); left += PATCH) {
        const patch = this.patchAt(top, left);
        const box = this.snap(x + left * tileSize, y + top * tileSize, patch.width * tileSize, patch.height * tileSize);
        this.context.drawImage(patch, ...box);
      }
    }
  }

  private patchAt(top: number, left: number): OffscreenCanvas {
    const { picture, cache } = this;
    const key = top * picture.width + left;
    const known = cache.patches.get(key);
    if (known) return known;
    const [bottom, right] = [Math.min(picture.height, top + PATCH), Math.min(picture.width, left + PATCH)];
    const { width, height, cells, colors } = finish(overviewOf(picture, { top, left, bottom, right }, cache.palette));
    const words = new Uint32Array(Uint8Array.from(colors.flatMap((color) => [...rgbOf(color), 255])).buffer);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < cells.length; at++) pixels[at] = words[cells[at]];
    const patch = new OffscreenCanvas(width, height);
    contextOf(patch).putImageData(image, 0, 0);
    cache.patches.set(key, patch);
    return patch;
  }

  /** A rectangle in whole canvas pixels. */
  private snap(x: number, y: number, width: number, height: number): [number, number, number, number] {
    const [left, top] = [Math.round(x * this.ratio), Math.round(y * this.ratio)];
    const [right, bottom] = [Math.round((x + width) * this.ratio), Math.round((y + height) * this.ratio)];
    return [left, top, Math.max(1, right - left), Math.max(1, bottom - top)];
  }
}

function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('the browser refused a canvas');
  return context;
}

function drawShapes(context: Context, shapes: readonly Shape[], left: number, top: number, size: number): void {
  context.lineCap = 'round';
  context.lineJoin = 'round';
  for (const { points, width, color } of shapes) {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(left + (x + 0.5) * size, top + (y + 0.5) * size);
    if (width === undefined) {
      context.fillStyle = color;
      context.fill();
    } else {
      context.strokeStyle = color;
      context.lineWidth = width * size;
      context.stroke();
    }
  }
}
