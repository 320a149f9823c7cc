import { requireInteger } from '../grid/arguments.js';
import type { Witness } from '../grid/error.js';
import type { GridInput, Tile } from '../grid/grid.js';
import { parse } from '../toggle/syntax.js';
import { checkOverlay, requireArray, requireTile, requireTitle } from './guards.js';
import { blankLayer, type Glyph, type Mark, NO_MARK, PAPER, type Picture, type Tone } from './picture.js';

export interface ToggleOverlay {
  /** Moves whose handles are filled in. The grid is drawn as given, before them. */
  readonly moves?: readonly number[];
  readonly witness?: Witness;
  readonly title?: string;
}

const TONES: readonly Tone[] = [PAPER, { paint: 'lit', letter: '' }];
const GLYPHS: readonly Glyph[] = [
  { symbol: '0', parts: [{ figure: 'zero' }] },
  { symbol: '1', parts: [{ figure: 'one' }] },
];
const MARKS: readonly Mark[] = [NO_MARK, { symbol: '!', figures: [], accent: 'alert' }];
const WITNESS = 1;

/** A toggling grid, with a numbered handle for each move. */
export function toggle(input: GridInput, overlay: ToggleOverlay = {}): Picture {
  const { moves = [], witness, title } = checkOverlay(overlay, ['moves', 'witness', 'title']);
  const grid = parse(input);
  const { width, height, cells } = grid;
  const handles = new Uint8Array(height + width);
  // A move made twice undoes itself.
  for (const move of requireArray('moves', moves)) handles[requireInteger('a move', move, 0, handles.length - 1)] ^= 1;
  const crossings = witness === undefined ? [] : crossingsOf(witness);
  const marks = blankLayer(grid, MARKS);
  for (const tile of crossings) marks.cells[requireTile('witness', grid, tile)] = WITNESS;
  return {
    width,
    height,
    title: requireTitle(title),
    wraps: false,
    tones: { kinds: TONES, cells },
    glyphs: { kinds: GLYPHS, cells },
    marks,
    handles,
    labels: new Map(),
    legend: witness ? [{ text: 'witness: an odd number of zeros', mark: WITNESS }] : [],
    focus: crossings.at(-1),
  };
}

function crossingsOf(witness: Witness): Tile[] {
  const cols = requireArray('witness.cols', witness?.cols);
  return requireArray('witness.rows', witness.rows).flatMap((row) => cols.map((col) => ({ row, col })));
}
