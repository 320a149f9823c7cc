import type { Grid } from '../grid/grid.js';
import { inSteps, type Steps } from '../grid/steps.js';
import { DRAWING } from './paint.js';
import { mix, type Palette } from './palette.js';
import type { Picture, Region } from './picture.js';

/** A picture at one colour a tile. Each cell is an index into `colors`. */
export interface Overview extends Grid {
  readonly colors: readonly string[];
  /** The colours from this index on are those of marks and pieces, which must not get lost. */
  readonly firstAccent: number;
}

export function* overviewOf(picture: Picture, { top, left, bottom, right }: Region, palette: Palette): Steps<Overview> {
  const { tones, glyphs, marks } = picture;
  const colors = tones.kinds.map(({ paint }) => palette.paints[paint].fill);
  const numberOf = (color: string): number => (colors.includes(color) ? colors.indexOf(color) : colors.push(color) - 1);
  // On bare paper a glyph shows as grey; on a tone, only one with a colour of its own shows.
  const grey = numberOf(mix(palette.paints.paper.fill, palette.paints.paper.ink, 0.55));
  const onPaper = Uint8Array.from(glyphs.kinds, (_, glyph) => (glyph === 0 ? 0 : grey));
  const isPaper = Uint8Array.from(tones.kinds, ({ paint }) => Number(paint === 'paper'));
  const [ofGlyph, ofMark] = [glyphs, marks].map(({ kinds }) =>
    Uint8Array.from(kinds.map(({ accent }) => (accent ? numberOf(palette.accents[accent]) : 0))),
  );
  const [width, height] = [right - left, bottom - top];
  const cells = new Uint8Array(width * height);
  yield* inSteps(DRAWING.stage, cells.length, (start, end) => {
    for (let row = Math.floor(start / width), to = start; to < end; row++) {
      const rowEnd = Math.min(end, (row + 1) * width);
      for (let from = (top + row) * picture.width + left + to - row * width; to < rowEnd; from++) {
        const tone = tones.cells[from];
        const glyph = glyphs.cells[from];
        cells[to++] = ofMark[marks.cells[from]] || ofGlyph[glyph] || (isPaper[tone] && onPaper[glyph]) || tone;
      }
    }
  });
  return { width, height, cells, colors, firstAccent: grey + 1 };
}

/** One cell for each square of `step` by `step`: an accent if the square has one, else its top left cell. */
export function* thinOut(overview: Overview, step: number): Steps<Overview> {
  const [width, height] = [Math.ceil(overview.width / step), Math.ceil(overview.height / step)];
  const cells = new Uint8Array(width * height);
  yield* inSteps(DRAWING.stage, cells.length, (from, to) => {
    for (let square = from; square < to; square++) {
      cells[square] = cellFor(overview, Math.floor(square / width) * step, (square % width) * step, step);
    }
  });
  return { ...overview, width, height, cells };
}

function cellFor({ width, height, cells, firstAccent }: Overview, top: number, left: number, step: number): number {
  const [bottom, right] = [Math.min(height, top + step), Math.min(width, left + step)];
  let cell = cells[top * width + left];
  for (let row = top; row < bottom; row++) {
    for (let at = row * width + left; at < row * width + right; at++) if (cells[at] >= firstAccent) cell = cells[at];
  }
  return cell;
}
