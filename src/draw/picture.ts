import type { Size, Tile } from '../grid/grid.js';
import type { Bearing, FigureName } from './figures.js';
import type { AccentName, PaintName } from './palette.js';

/** The ground of a tile. */
export interface Tone {
  readonly paint: PaintName;
  /** Tells the tone in a terminal without colour; empty where the glyph already does. */
  readonly letter: string;
}

/** What stands on a tile. */
export interface Glyph {
  readonly symbol: string;
  /** Figures, each turned to face the side that `toward` points at. */
  readonly parts: readonly { readonly figure: FigureName; readonly toward?: Bearing }[];
  /** The neighbour that the glyph reaches over, and on which a bridge is drawn. */
  readonly hops?: Bearing;
  /** Its colour, where that is not the ink of the tone. */
  readonly accent?: AccentName;
}

/** What singles a tile out. */
export interface Mark {
  readonly symbol: string;
  readonly figures: readonly FigureName[];
  /** Set for a mark that must catch the eye: it frames its tile or, from afar, colours all of it. */
  readonly accent?: AccentName;
}

/** A kind for each tile, row after row. Kind 0 is the plainest. */
export interface Layer<Kind> {
  readonly kinds: readonly Kind[];
  readonly cells: Uint8Array;
}

/** An index into the kinds of each layer. */
export interface Look {
  readonly tone: number;
  readonly glyph: number;
  readonly mark: number;
}

export interface LegendEntry extends Partial<Look> {
  readonly text: string;
}

/**
 * A puzzle as it is to be shown, whatever the medium. It takes a few bytes a tile and may share memory with the grid it
 * was made from. Rely on `width`, `height` and `title`; the other fields are for the `to…` functions.
 */
export interface Picture extends Size {
  readonly title?: string;
  readonly wraps: boolean;
  readonly tones: Layer<Tone>;
  readonly glyphs: Layer<Glyph>;
  readonly marks: Layer<Mark>;
  /** A number to write on each tile, or -1. */
  readonly numbers?: Int32Array;
  /** A handle for each row and then each column, 1 where it is chosen. They take the place of the rulers. */
  readonly handles?: Uint8Array;
  readonly labels: ReadonlyMap<string, Tile>;
  readonly legend: readonly LegendEntry[];
  /** The tile to keep in view when not all of them fit. */
  readonly focus?: Tile;
}

/** A rectangle of tiles. `bottom` and `right` lie just outside it. */
export interface Region {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export const PAPER: Tone = { paint: 'paper', letter: '' };
export const NO_MARK: Mark = { symbol: ' ', figures: [] };

export function blankLayer<Kind>({ width, height }: Size, kinds: readonly Kind[]): Layer<Kind> {
  return { kinds, cells: new Uint8Array(width * height) };
}

export function lookAt({ tones, glyphs, marks }: Picture, index: number): Look {
  return { tone: tones.cells[index], glyph: glyphs.cells[index], mark: marks.cells[index] };
}

export function wholeOf({ width, height }: Size): Region {
  return { top: 0, left: 0, bottom: height, right: width };
}
