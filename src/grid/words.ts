/** A view that reads four cells at a time, from any index. */
export function viewOf(cells: Uint8Array): DataView {
  return new DataView(cells.buffer, cells.byteOffset, cells.length);
}

/** A cell value times this is the value in all four cells of a word. */
export const EACH_CELL = 0x01010101;

/** A view costs more than it saves on fewer cells than these. */
const FEWEST_FOR_VIEW = 128;

/** The first cell from `start` on that has any of `bits` set, or -1. */
export function findBits(cells: Uint8Array, bits: number, start = 0): number {
  for (let at = start; at < cells.length; at++) {
    if (at === start + FEWEST_FOR_VIEW) at = skipWords(viewOf(cells), bits * EACH_CELL, at, cells.length - 1);
    if (cells[at] & bits) return at;
  }
  return -1;
}

function skipWords(view: DataView, mask: number, start: number, end: number): number {
  let at = start;
  while (at + 8 <= end && ((view.getInt32(at, true) | view.getInt32(at + 4, true)) & mask) === 0) at += 8;
  return at;
}

/** Copies `length` bytes, a multiple of four, through a table of byte pairs. Returns all the words written, or-ed. */
export function translateWords(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
  pairs: Uint16Array,
): number {
  let seen = 0;
  for (let done = 0; done < length; done += 4) {
    const word = source.getInt32(from + done, true);
    const translated = pairs[word & 0xffff] | (pairs[word >>> 16] << 16);
    target.setInt32(to + done, translated, true);
    seen |= translated;
  }
  return seen;
}
