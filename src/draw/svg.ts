import { describeSize } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { finish, type Steps } from '../grid/steps.js';
import type { Shape } from './figures.js';
import { requireFits, requirePicture } from './guards.js';
import { type Overview, overviewOf, thinOut } from './overview.js';
import { FONT_FAMILY, Painter, SMALLEST_DRAWN_TILE, type Surface, type TextStyle } from './paint.js';
import type { Palette } from './palette.js';
import { lookAt, type Picture, wholeOf } from './picture.js';
import { EVERYTHING, IMAGE_OPTIONS, type ImageOptions, paintSheet, settingsOf, sheetFor } from './sheet.js';
import { shapesOf, stampOf } from './stamp.js';
import { escapeMarkup } from './text.js';

/** More squares than this make a file that viewers choke on. */
const MOST_SQUARES = 1024 * 1024;

/** The picture as an SVG document. Its title and labels stay text. */
export function toSvg(picture: Picture, options: ImageOptions = {}): string {
  return finish(svgOf(requirePicture(picture), checkOptions(options, IMAGE_OPTIONS)));
}

export function svgOf(picture: Picture, options: ImageOptions): Steps<string> {
  const { tileSize, palette } = settingsOf(picture, options);
  return svgElement(picture, tileSize, palette);
}

/** Pictures in one page have `shared` definitions, which the page must hold, since their ids are the page's. */
export function* svgElement(picture: Picture, tileSize: number, palette: Palette, shared?: Definitions): Steps<string> {
  const drawn = tileSize >= SMALLEST_DRAWN_TILE;
  if (drawn) requireFits(picture, MOST_SQUARES, 'tiles');
  const step = stepFor(picture);
  const sheet = sheetFor(picture, tileSize / step);
  const definitions = shared ?? new Definitions();
  const surface = new SvgSurface(picture, palette, definitions);
  const painter = new Painter(picture, surface, palette, sheet.grid);
  paintSheet(picture, sheet, surface, palette);
  if (drawn) yield* painter.paintGrid(EVERYTHING);
  else {
    const overview = yield* overviewOf(picture, wholeOf(picture), palette);
    surface.squares(step === 1 ? overview : yield* thinOut(overview, step), sheet.grid.x, sheet.grid.y, tileSize);
    painter.paintFrame();
    yield* painter.paintLabels(EVERYTHING);
  }
  const { width, height } = sheet;
  const scale = step === 1 ? '' : `, a square for every ${step}x${step} tiles`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONT_FAMILY}" stroke-linecap="round" stroke-linejoin="round">`,
    `<title>${escapeMarkup(picture.title || `A ${describeSize(picture)} grid`)}</title>`,
    `<desc>${describeSize(picture)} tiles${scale}</desc>`,
    ...(shared ? [] : [definitions.toString()]),
    surface.elements.join('\n'),
    '</svg>\n',
  ].join('\n');
}

/** The first tile of a picture, with nothing around it. */
export function svgOfTile(picture: Picture, size: number, palette: Palette): string {
  const paths = pathsOf(shapesOf(stampOf(lookAt(picture, 0)), picture, palette), size);
  return `<svg viewBox="0 0 ${size} ${size}" aria-hidden="true" stroke-linecap="round" stroke-linejoin="round">${paths}</svg>`;
}

/** Drawings that are written once and then used by id. */
export class Definitions {
  private readonly elements = new Map<string, string>();

  /** The id for some paths: `name`, unless other paths have it. */
  define(name: string, paths: string): string {
    for (let id = name; ; id += '_') {
      if (!this.elements.has(id)) this.elements.set(id, paths);
      if (this.elements.get(id) === paths) return id;
    }
  }

  toString(): string {
    return `<defs>\n${Array.from(this.elements, ([id, paths]) => `<g id="${id}">${paths}</g>`).join('\n')}\n</defs>`;
  }
}

/** How many tiles across each square must stand for. */
function stepFor({ width, height }: Picture): number {
  let step = 1;
  while (Math.ceil(width / step) * Math.ceil(height / step) > MOST_SQUARES) step++;
  return step;
}

class SvgSurface implements Surface {
  readonly elements: string[] = [];
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly picture: Picture,
    private readonly palette: Palette,
    private readonly definitions: Definitions,
  ) {}

  rect(x: number, y: number, width: number, height: number, color: string, opacity = 1): void {
    const box = `x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}"`;
    this.elements.push(`<rect ${box} fill="${color}"${opacity < 1 ? ` opacity="${short(opacity)}"` : ''}/>`);
  }

  shapes(shapes: readonly Shape[], x: number, y: number, size: number): void {
    this.elements.push(`<g transform="translate(${short(x)} ${short(y)})">${pathsOf(shapes, size)}</g>`);
  }

  stamp(stamp: number, x: number, y: number, size: number): void {
    const name = `t${stamp.toString(36)}-${size}`;
    const id =
      this.ids.get(name) ?? this.definitions.define(name, pathsOf(shapesOf(stamp, this.picture, this.palette), size));
    this.ids.set(name, id);
    this.elements.push(`<use href="#${id}" x="${short(x)}" y="${short(y)}"/>`);
  }

  text(text: string, x: number, y: number, { size, color, align, bold }: TextStyle): void {
    const place = `x="${short(x)}" y="${short(y + size * 0.35)}" text-anchor="${align}"`;
    const face = `font-size="${short(size)}"${bold ? ' font-weight="bold"' : ''} fill="${color}"`;
    this.elements.push(`<text ${place} ${face}>${escapeMarkup(text)}</text>`);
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
