import { describeSize } from '../grid/grid.js';
import type { Shape } from './figures.js';
import { requireFits, requirePicture } from './guards.js';
import { type Overview, overviewOf, thinOut } from './overview.js';
import { FONT_FAMILY, Painter, SMALLEST_DRAWN_TILE, type Surface, type TextStyle } from './paint.js';
import type { Palette } from './palette.js';
import { type Picture, wholeOf } from './picture.js';
import { EVERYTHING, type ImageOptions, layOut, paintSheet, settingsOf } from './sheet.js';
import { shapesOf } from './stamp.js';

/** More squares than this make a file that viewers choke on. */
const MOST_SQUARES = 1024 * 1024;

/** The picture as an SVG document. Its title and labels stay text. */
export function toSvg(picture: Picture, options: ImageOptions = {}): string {
  const { tileSize, palette } = settingsOf(requirePicture(picture), options);
  const drawn = tileSize >= SMALLEST_DRAWN_TILE;
  if (drawn) requireFits(picture, MOST_SQUARES, 'tiles');
  const step = stepFor(picture);
  const sheet = layOut(picture, tileSize / step);
  const surface = new SvgSurface(picture, palette);
  const painter = new Painter(picture, surface, palette, sheet.grid);
  paintSheet(picture, sheet, surface, palette);
  if (drawn) painter.paintGrid(EVERYTHING);
  else {
    const overview = overviewOf(picture, wholeOf(picture), palette);
    surface.squares(step === 1 ? overview : thinOut(overview, step), sheet.grid.x, sheet.grid.y, tileSize);
    painter.paintFrame();
    painter.paintLabels(EVERYTHING);
  }
  const { width, height } = sheet;
  const scale = step === 1 ? '' : `, a square for every ${step}x${step} tiles`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONT_FAMILY}" stroke-linecap="round" stroke-linejoin="round">`,
    `<title>${escapeText(picture.title || `A ${describeSize(picture)} grid`)}</title>`,
    `<desc>${describeSize(picture)} tiles${scale}</desc>`,
    `<defs>\n${[...surface.definitions.values()].join('\n')}\n</defs>`,
    surface.elements.join('\n'),
    '</svg>\n',
  ].join('\n');
}

/** How many tiles across each square must stand for. */
function stepFor({ width, height }: Picture): number {
  let step = 1;
  while (Math.ceil(width / step) * Math.ceil(height / step) > MOST_SQUARES) step++;
  return step;
}

class SvgSurface implements Surface {
  readonly definitions = new Map<string, string>();
  readonly elements: string[] = [];

  constructor(
    private readonly picture: Picture,
    private readonly palette: Palette,
  ) {}

  rect(x: number, y: number, width: number, height: number, color: string, opacity = 1): void {
    const box = `x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}"`;
    this.elements.push(`<rect ${box} fill="${color}"${opacity < 1 ? ` opacity="${short(opacity)}"` : ''}/>`);
  }

  shapes(shapes: readonly Shape[], x: number, y: number, size: number): void {
    this.elements.push(`<g transform="translate(${short(x)} ${short(y)})">${pathsOf(shapes, size)}</g>`);
  }

  stamp(stamp: number, x: number, y: number, size: number): void {
    const id = `t${stamp.toString(36)}-${size}`;
    if (!this.definitions.has(id)) {
      this.definitions.set(id, `<g id="${id}">${pathsOf(shapesOf(stamp, this.picture, this.palette), size)}</g>`);
    }
    this.elements.push(`<use href="#${id}" x="${short(x)}" y="${short(y)}"/>`);
  }

  text(text: string, x: number, y: number, { size, color, align, bold }: TextStyle): void {
    const place = `x="${short(x)}" y="${short(y + size * 0.35)}" text-anchor="${align}"`;
    const face = `font-size="${short(size)}"${bold ? ' font-weight="bold"' : ''} fill="${color}"`;
    this.elements.push(`<text ${place} ${face}>${escapeText(text)}</text>`);
  }

  /** A path for each colour, in which a run of equal squares is one stroke. */
  squares({ width, height, cells, colors }: Overview, x: number, y: number, size: number): void {
    const place = `translate(${x} ${y + size / 2}) scale(${size})`;
    this.elements.push(`<g transform="${place}" stroke-linecap="butt" shape-rendering="crispEdges">`);
    const paths = colors.map(() => ({ data: '', col: 0, row: 0 }));
    for (let row = 0; row < height; row++) {
      for (let col = 0, end = 0; col < width; col = end) {
        const cell = cells[row * width + col];
        while (end < width && cells[row * width + end] === cell) end++;
        const path = paths[cell];
        path.data += `m${col - path.col} ${row - path.row}h${end - col}`;
        [path.col, path.row] = [end, row];
      }
    }
    paths.forEach(({ data }, cell) => {
      if (data) this.elements.push(`<path stroke="${colors[cell]}" d="${data}"/>`);
    });
    this.elements.push('</g>');
  }
}

function pathsOf(shapes: readonly Shape[], size: number): string {
  const paths = shapes.map(({ points, width, color }) => {
    const data = `M${points.map(([x, y]) => `${short((x + 0.5) * size)} ${short((y + 0.5) * size)}`).join(' ')}`;
    if (width === undefined) return `<path d="${data}z" fill="${color}"/>`;
    return `<path d="${data}" fill="none" stroke="${color}" stroke-width="${short(width * size)}"/>`;
  });
  return paths.join('');
}

function short(length: number): number {
  return Math.round(length * 100) / 100;
}

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Characters that XML cannot hold in any form, such as controls and lone surrogates, become U+FFFD. */
function escapeText(text: string): string {
  return text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>]/g, (character) => ESCAPES[character]);
}
