import { stepFrom } from '../grid/grid.js';
import { type Bearing, figure, ground, type Shape } from './figures.js';
import type { Palette } from './palette.js';
import type { Look, Picture } from './picture.js';

// A stamp is all that can be seen of a tile, packed into one number. A picture has few distinct stamps however many
// tiles it has, so each output draws a stamp once and then repeats it.

const LEVEL_BRIDGE = 1;
const UPRIGHT_BRIDGE = 2;

const NEIGHBOURS: readonly Bearing[] = [
  { rows: 0, cols: -1 },
  { rows: 0, cols: 1 },
  { rows: -1, cols: 0 },
  { rows: 1, cols: 0 },
];

function pack(tone: number, glyph: number, mark: number, bridges: number): number {
  return (tone << 18) | (glyph << 10) | (mark << 2) | bridges;
}

export function stampOf({ tone = 0, glyph = 0, mark = 0 }: Partial<Look>): number {
  return pack(tone, glyph, mark, 0);
}

export function stampAt(picture: Picture, index: number): number {
  const { tones, glyphs, marks } = picture;
  let bridges = 0;
  for (const { rows, cols } of NEIGHBOURS) {
    const { hops } = glyphs.kinds[glyphs.cells[stepFrom(picture, index, rows, cols)]];
    if (hops && hops.rows === -rows && hops.cols === -cols) bridges |= rows === 0 ? LEVEL_BRIDGE : UPRIGHT_BRIDGE;
  }
  return pack(tones.cells[index], glyphs.cells[index], marks.cells[index], bridges);
}

/** The shapes of a stamp, from the bottom up. */
export function shapesOf(stamp: number, { tones, glyphs, marks }: Picture, palette: Palette): Shape[] {
  const { fill, ink, hatch } = palette.paints[tones.kinds[stamp >> 18].paint];
  const glyph = glyphs.kinds[(stamp >> 10) & 255];
  const mark = marks.kinds[(stamp >> 2) & 255];
  const colors = { ground: fill, ink, outline: palette.outline };
  const glyphColors = { ...colors, accent: glyph.accent ? palette.accents[glyph.accent] : ink };
  const markColors = { ...colors, accent: mark.accent ? palette.accents[mark.accent] : ink };
  return [
    ground(fill),
    ...(hatch ? figure('hatch', { ink: hatch }) : []),
    ...(mark.accent ? figure('ring', markColors) : []),
    ...(stamp & LEVEL_BRIDGE ? figure('bridge', colors) : []),
    ...(stamp & UPRIGHT_BRIDGE ? figure('bridge', colors, { rows: -1, cols: 0 }) : []),
    ...glyph.parts.flatMap((part) => figure(part.figure, glyphColors, part.toward)),
    ...mark.figures.flatMap((name) => figure(name, markColors)),
  ];
}
