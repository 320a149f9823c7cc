// The fast path: rows that are tiles and a line break, and nothing else.

import { EACH_CELL, translateWords, viewOf } from '../words.js';
import { NO_TILE } from './alphabet.js';
import { type Builder, TOO_MANY_TILES } from './builder.js';
import { CR, isLineBreak, LF } from './characters.js';

/** Short stretches make many calls, so that the engine compiles `translateWords` early in a process's life. */
const STRETCH = 256;
/** Texts and rows below these lengths go a byte at a time. */
const SHORTEST_WORDWISE_TEXT = 1 << 14;
const SHORTEST_WORDWISE_ROW = 8;
const NO_TILE_IN_WORD = Math.imul(NO_TILE, EACH_CELL);

/** Gives a function that copies plain rows for as long as they last, and returns where the first other line starts. */
export function plainReader(grid: Builder): (start: number) => number {
  const { source, cells } = grid;
  const { bytes } = source;
  const { values } = grid.alphabet;
  const isLong = bytes.length >= SHORTEST_WORDWISE_TEXT;
  const words = isLong ? { from: viewOf(bytes), to: viewOf(cells), pairs: pairsOf(values) } : undefined;
  return (start) => {
    let { width } = grid;
    if (grid.height === 0) while (start + width < bytes.length && values[bytes[start + width]] < NO_TILE) width++;
    if (width > cells.length) throw source.error(start + cells.length, 'too-large', TOO_MANY_TILES);
    let [at, to] = [start, grid.count];
    for (; width > 0 && to + width <= cells.length && at + width <= bytes.length; to += width) {
      const end = at + width;
      if (end < bytes.length && !isLineBreak(bytes[end])) break;
      // Or-ing the values together shows whether all were tiles, without a branch for each.
      let seen = 0;
      let done = 0;
      for (let length = 0; words && width - done >= SHORTEST_WORDWISE_ROW; done += length) {
        length = Math.min(STRETCH, (width - done) & ~3);
        seen |= translateWords(words.from, at + done, words.to, to + done, length, words.pairs);
      }
      for (; done < width; done++) {
        cells[to + done] = values[bytes[at + done]];
        seen |= cells[to + done];
      }
      if ((seen & NO_TILE_IN_WORD) !== 0) break;
      at = end + (end + 1 < bytes.length && bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    }
    const rows = (to - grid.count) / width;
    grid.count = to;
    if (at > start) grid.endRow(start, 0, rows);
    return at;
  };
}

/** The values of two tiles, by their two bytes. */
function pairsOf(values: Uint8Array): Uint16Array {
  const pairs = new Uint16Array(1 << 16).fill(NO_TILE);
  const tiles = [...values.keys()].filter((byte) => values[byte] !== NO_TILE);
  for (const low of tiles) for (const high of tiles) pairs[low | (high << 8)] = values[low] | (values[high] << 8);
  return pairs;
}
