import type { Program, Tile, Transform } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import {
  type Block,
  contains,
  cropped,
  filled,
  patched,
  type Rows,
  requireRoom,
  resized,
  rowsOfText,
  type Size,
  sizeOf,
  wrapped,
} from '../../state/rows.js';

/** A program with the colours that are pinned on it, or a block cut from one. */
export interface Circuit {
  readonly rows: Rows;
  readonly labels: ReadonlyMap<string, Tile>;
  /** Rows of `R`, `B` and `?`. */
  readonly pins: Rows;
}

export const EMPTY = '.';
export const UNDECIDED = '?';

export function circuitOf(program: Program): Circuit {
  const { labels } = requireRoom(program);
  const rows = rowsOfText(logic.format({ ...program, labels: new Map() }));
  return { rows, labels, pins: filled(program, UNDECIDED) };
}

export function programOf({ rows, labels }: Pick<Circuit, 'rows' | 'labels'>): Program {
  return { ...logic.parse(rows), labels };
}

export function hasColors(colors: Rows): boolean {
  return colors.some((row) => /[RB]/.test(row));
}

export function extract({ rows, labels, pins }: Circuit, block: Block): Circuit {
  return {
    rows: cropped(rows, block),
    pins: cropped(pins, block),
    labels: moveLabels(labels, (tile) =>
      contains(block, tile) ? { row: tile.row - block.row, col: tile.col - block.col } : undefined,
    ),
  };
}

/** Lays a block over a circuit, which grows to hold it. A label stays where it is if it stands elsewhere already. */
export function insert(circuit: Circuit, piece: Circuit, at: Tile): Circuit {
  const block = { ...at, ...sizeOf(piece.rows) };
  const { width, height } = sizeOf(circuit.rows);
  const size = { width: Math.max(width, at.col + block.width), height: Math.max(height, at.row + block.height) };
  const { rows, labels, pins } = resize(circuit, size);
  const kept = moveLabels(labels, (tile) => (contains(block, tile) ? undefined : tile));
  for (const [name, { row, col }] of piece.labels) {
    if (!kept.has(name)) kept.set(name, { row: at.row + row, col: at.col + col });
  }
  return { rows: patched(rows, piece.rows, at), pins: patched(pins, piece.pins, at), labels: kept };
}

export function blank(size: Size): Circuit {
  return { rows: filled(size, EMPTY), labels: new Map(), pins: filled(size, UNDECIDED) };
}

export function clear(circuit: Circuit, block: Block): Circuit {
  return insert(circuit, blank(block), block);
}

export function resize({ rows, labels, pins }: Circuit, size: Size): Circuit {
  return {
    rows: resized(rows, size, EMPTY),
    pins: resized(pins, size, UNDECIDED),
    labels: moveLabels(labels, (tile) => (tile.row < size.height && tile.col < size.width ? tile : undefined)),
  };
}

export function transform(circuit: Circuit, how: Transform): Circuit {
  const turned = circuitOf(logic.transform(programOf(circuit), how));
  return hasColors(circuit.pins) ? { ...turned, pins: TURN_ROWS[how](circuit.pins) } : turned;
}

const TURN_ROWS: Readonly<Record<Transform, (rows: Rows) => Rows>> = {
  rotate: (rows) => Array.from(rows[0], (_, col) => rows.reduceRight((line, row) => line + row[col], '')),
  mirror: (rows) => rows.map((row) => [...row].reverse().join('')),
  flip: (rows) => [...rows].reverse(),
};

/** Turns a block where it stands, keeping its top left corner. Returns the block that it then fills. */
export function transformBlock(circuit: Circuit, block: Block, how: Transform): [Circuit, Block] {
  const piece = transform(extract(circuit, block), how);
  return [insert(clear(circuit, block), piece, block), { ...block, ...sizeOf(piece.rows) }];
}

/** Moves everything around the torus, so that the tile in the top left corner comes to lie at `to`. */
export function shift({ rows, labels, pins }: Circuit, to: Tile): Circuit {
  const size = sizeOf(rows);
  const from = wrapped(size, { row: -to.row, col: -to.col });
  const roll = (lines: Rows): Rows =>
    [...lines.slice(from.row), ...lines.slice(0, from.row)].map(
      (line) => line.slice(from.col) + line.slice(0, from.col),
    );
  return {
    rows: roll(rows),
    pins: roll(pins),
    labels: moveLabels(labels, ({ row, col }) => wrapped(size, { row: row + to.row, col: col + to.col })),
  };
}

function moveLabels(labels: Circuit['labels'], move: (tile: Tile) => Tile | undefined): Map<string, Tile> {
  const moved = new Map<string, Tile>();
  for (const [name, tile] of labels) {
    const place = move(tile);
    if (place) moved.set(name, place);
  }
  return moved;
}
