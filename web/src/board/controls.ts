import type { Tile } from 'gridwright/logic';
import { type Block, sameTile } from '../state/rows.js';

/**
 * Follows one press of a pointer, or of the keys. It is told the whole path each time that grows or shrinks. Each tile
 * of the path neighbours the one before, and the path may run past the edges of the grid.
 */
export type Stroke = (path: readonly Tile[]) => void;

export interface Highlight {
  readonly kind: 'cursor' | 'hover' | 'selection' | 'floating' | 'reads' | 'attention';
  readonly block: Block;
}

/** How a puzzle takes input from the board, whether that comes from a mouse, a finger or the keyboard. */
export interface Controls {
  /** Starts a stroke. `alternate` is the right mouse button, or Shift with Enter. */
  press(alternate: boolean): Stroke;
  /** Whether strokes stop at the edge, so that the cursor does not follow one round to the far side. */
  readonly bounded?: boolean;
  /** Has the first go at a key. If it takes it, returns where the cursor is then. */
  key(key: string, cursor: Tile): Tile | undefined;
  /** Says in words what is on a tile. */
  describe(tile: Tile): string;
  /** The blocks that belong with a tile, to be outlined when it is pointed at. */
  related?(tile: Tile): Block[];
}

/** Extends a path to a tile, a step at a time. Stepping back onto the tile before takes the last step back. */
export function extended(path: readonly Tile[], target: Tile): Tile[] {
  const result = [...path];
  for (let last = result[result.length - 1]; !sameTile(last, target); last = result[result.length - 1]) {
    const [rows, cols] = [target.row - last.row, target.col - last.col];
    const next =
      Math.abs(rows) > Math.abs(cols)
        ? { row: last.row + Math.sign(rows), col: last.col }
        : { row: last.row, col: last.col + Math.sign(cols) };
    if (result.length > 1 && sameTile(next, result[result.length - 2])) result.pop();
    else result.push(next);
  }
  return result;
}

/** A stroke under way. */
export class Drag {
  private path: readonly Tile[];

  constructor(
    private readonly stroke: Stroke,
    start: Tile,
  ) {
    this.path = [start];
    stroke(this.path);
  }

  get end(): Tile {
    return this.path[this.path.length - 1];
  }

  moveTo(tile: Tile): void {
    if (sameTile(tile, this.end)) return;
    this.path = extended(this.path, tile);
    this.stroke(this.path);
  }
}
