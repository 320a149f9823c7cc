// The fast path: rows that are tiles and a line break, and nothing else.

import { EACH_CELL, translateWords, viewOf } from '../words.js';
import { NO_TILE } from './alphabet.js';
import type { Builder } from './builder.js';
import { CR, isLineBreak, LF } from './characters.js';

/** Short stretches make many calls, so that the engine compiles `translateWords` early in a process's life. */
const STRETCH = 256;
/** Texts and rows below these lengths go a byte at a time. */
const SHORTEST_WORDWISE_TEXT = 1 << 14;
const SHORTEST_WORDWISE_ROW = 8;
const NO_TILE_IN_WORD = Math.imul(NO_TILE, EACH_CELL);

export class PlainReader {
  private readonly words: { readonly from: DataView; readonly to: DataView; readonly pairs: Uint16Array } | undefined;

  constructor(
    private readonly grid: Builder,
    private readonly bytes = grid.source.bytes,
    private readonly values = grid.alphabet.values,
  ) {
    if (bytes.length < SHORTEST_WORDWISE_TEXT) return;
    const pairs = new Uint16Array(1 << 16).fill(NO_TILE);
    const tiles = [...values.keys()].filter((byte) => values[byte] !== NO_TILE);
    for (const low of tiles) for (const high of tiles) pairs[low | (high << 8)] = values[low] | (values[high] << 8);
    this.words = { from: viewOf(bytes), to: viewOf(grid.cells), pairs };
  }

  /** Copies plain rows from `start` on for as long as they last, and returns where the first other line starts. */
  read(start: number): number {
    const { grid, bytes } = this;
    const width = grid.height === 0 ? this.countTiles(start) : grid.width;
    if (width === 0) return start;
    if (width > grid.cells.length) throw grid.overflow(start + grid.cells.length);
    const last = grid.cells.length - width;
    let at = start;
    let rows = 0;
    for (let to = grid.count; to <= last && at + width <= bytes.length; to += width, rows++) {
      const end = at + width;
      if ((end < bytes.length && !isLineBreak(bytes[end])) || !this.copyRow(at, to, width)) break;
      at = end + (end + 1 < bytes.length && bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    }
    if (rows > 0) grid.addPlainRows(rows, width, start);
    return at;
  }

  private countTiles(start: number): number {
    const { bytes, values } = this;
    let at = start;
    while (at < bytes.length && values[bytes[at]] < NO_TILE) at++;
    return at - start;
  }

  /** Returns whether all were tiles. Or-ing the values together shows that without a branch for each. */
  private copyRow(from: number, to: number, width: number): boolean {
    const { bytes, values, words } = this;
    const { cells } = this.grid;
    let done = 0;
    while (words !== undefined && width - done >= SHORTEST_WORDWISE_ROW) {
      const length = Math.min(STRETCH, (width - done) & ~3);
      const seen = translateWords(words.from, from + done, words.to, to + done, length, words.pairs);
      if ((seen & NO_TILE_IN_WORD) !== 0) return false;
      done += length;
    }
    let seen = 0;
    for (; done < width; done++) {
      const value = values[bytes[from + done]];
      cells[to + done] = value;
      seen |= value;
    }
    return seen < NO_TILE;
  }
}
