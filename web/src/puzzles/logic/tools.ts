import type { Tile } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import { painted, sizeOf, symbolAt, wrapped } from '../../state/rows.js';
import type { Option } from '../../ui/Button.js';
import { type Circuit, EMPTY, shift, UNDECIDED } from './circuit.js';
import { withLabelsMoved } from './labels.js';

export const TOOLS = {
  wire: {
    label: 'Wire',
    icon: 'wire',
    tip: 'Drag from a tile to carry its colour along. Or click a tile and type symbols.',
  },
  paint: { label: 'Paint', icon: 'brush', tip: 'Click or drag to place the entity that is chosen in the palette.' },
  rotate: { label: 'Rotate', icon: 'rotate', tip: 'Click an entity to give it a quarter turn clockwise.' },
  erase: { label: 'Erase', icon: 'erase', tip: 'Click or drag to empty tiles. A right-click does so with any tool.' },
  pin: { label: 'Pin', icon: 'pin', tip: 'Click a tile to pin it blue, again for red, and again to set it free.' },
  label: { label: 'Label', icon: 'label', tip: 'Click a tile to name it. Drag a label to move it.' },
  select: {
    label: 'Select',
    icon: 'select',
    tip: 'Drag over a block, and drag that to move it. With none, commands act on the whole grid.',
  },
  seam: {
    label: 'Seam',
    icon: 'seam',
    tip: 'The grid is a torus. Drag it round to move the seam; the solutions move along.',
  },
} as const satisfies Record<string, Option & { tip: string }>;

export type Tool = keyof typeof TOOLS;

/** What a stroke along `path` makes of the circuit as it was when the stroke began. */
export function applyTool(
  tool: Exclude<Tool, 'select' | 'wire'>,
  brush: string,
  circuit: Circuit,
  path: readonly Tile[],
): Circuit {
  const { rows, pins } = circuit;
  const tiles = path.map((tile) => wrapped(sizeOf(rows), tile));
  const [first, last] = [tiles[0], tiles[tiles.length - 1]];
  switch (tool) {
    case 'paint':
      return { ...circuit, rows: painted(rows, tiles, () => brush) };
    case 'rotate':
      return { ...circuit, rows: painted(rows, tiles, (at) => rotated(symbolAt(rows, tiles[at]))) };
    case 'erase':
      return { ...circuit, rows: painted(rows, tiles, () => EMPTY), pins: painted(pins, tiles, () => UNDECIDED) };
    case 'pin':
      return { ...circuit, pins: painted(pins, tiles, () => nextColor(symbolAt(pins, first))) };
    case 'label':
      return withLabelsMoved(circuit, first, last);
    case 'seam':
      return path.length === 1 ? circuit : shift(circuit, { row: last.row - first.row, col: last.col - first.col });
  }
}

/** Undecided, blue, red, and round again; or the other way. */
export function nextColor(color: string, backwards = false): string {
  const cycle = backwards ? '?RB?' : '?BR?';
  return cycle[cycle.indexOf(color) + 1];
}

/** The symbol that a key types, if any. */
export function symbolOfKey(key: string): string | undefined {
  const isTyped = ({ symbol, alias }: logic.Entity): boolean =>
    symbol.toLowerCase() === key.toLowerCase() || alias === key;
  return logic.ENTITIES.find(isTyped)?.symbol;
}

function rotated(symbol: string): string {
  return logic.format(logic.transform([symbol], 'rotate')).trim();
}
