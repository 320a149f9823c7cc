import type { Tile } from 'gridwright/logic';
import { useState } from 'preact/hooks';
import { type Block, blockAround, clamped, contains, type Size, wholeOf, wrapped } from '../state/rows.js';
import { Store } from '../state/store.js';
import { type Camera, fit, framing, moved, type Point, revealing } from './camera.js';

/** What lies just outside a grid: a copy of its far side, handles in row -1 and column -1, or nothing. */
export type Border = 'wrap' | 'handles' | 'none';

/** The part of the interface's state that belongs to the board: where the camera and the cursor are. */
export class Viewport extends Store {
  private board: Size = { width: 0, height: 0 };
  private grid: Size = { width: 1, height: 1 };
  private border: Border = 'none';
  private origin?: object;
  /** Until the user moves the camera, it follows the size of the grid and of the board. */
  private chosen?: Camera;
  private place: Tile = { row: 0, col: 0 };

  get size(): Size {
    return this.board;
  }

  get camera(): Camera {
    return this.chosen ?? fit(this.grid, this.board);
  }

  get cursor(): Tile {
    return clamped(this.reach, this.place);
  }

  /** Called while rendering. A grid of another origin is seen afresh, as is one that shrank from under the camera. */
  follow(grid: Size, border: Border, origin: object): void {
    if (grid.width < this.grid.width || grid.height < this.grid.height) this.chosen = undefined;
    this.grid = grid;
    this.border = border;
    if (origin === this.origin) return;
    this.origin = origin;
    this.chosen = undefined;
    this.place = { row: 0, col: border === 'handles' ? -1 : 0 };
  }

  /** Whether a tile is on the grid or its border. */
  covers(tile: Tile): boolean {
    const { width, height } = this.grid;
    const bordered = { row: -1, col: -1, width: width + 2, height: height + 2 };
    return contains(this.border === 'wrap' ? bordered : this.reach, tile);
  }

  /** The tile of the grid that one on or past its border stands for. */
  settle(tile: Tile): Tile {
    return this.border === 'wrap' ? wrapped(this.grid, tile) : clamped(this.reach, tile);
  }

  resize(board: Size): void {
    this.board = board;
    this.changed();
  }

  move(from: Point, to: Point, factor: number): void {
    this.chosen = moved(this.camera, this.grid, this.board, from, to, factor);
    this.changed();
  }

  zoom(factor: number): void {
    const middle = { x: this.board.width / 2, y: this.board.height / 2 };
    this.move(middle, middle, factor);
  }

  fit(): void {
    this.chosen = undefined;
    this.changed();
  }

  setCursor(tile: Tile): void {
    this.place = this.settle(tile);
    this.changed();
  }

  /** Moves the cursor, and the camera if it must. */
  goTo(tile: Tile): void {
    const { camera } = this;
    const next = revealing(camera, this.board, this.settle(tile));
    if (next !== camera) this.chosen = next;
    this.setCursor(tile);
  }

  /** Goes to some tiles: to all of them if they can be read at once, else to the first. */
  frame(tiles: readonly Tile[]): void {
    this.chosen = framing(blockAround(tiles), this.board) ?? this.chosen;
    this.goTo(tiles[0]);
  }

  private get reach(): Block {
    const { width, height } = this.grid;
    return this.border === 'handles' ? { row: -1, col: -1, width: width + 1, height: height + 1 } : wholeOf(this.grid);
  }
}

/** A view owns its viewport, but only the board renders again when the camera moves. */
export function useViewport(): Viewport {
  return useState(() => new Viewport())[0];
}
