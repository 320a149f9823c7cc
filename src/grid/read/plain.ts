// The fast path: rows that are tiles and a line break, and nothing else.

import { NO_TILE } from './alphabet.js';
import type { Builder } from './builder.js';
import { CR, LF } from './characters.js';

/** Short stretches make many calls, so the engine compiles `translate` early in a process's life. */
const STRETCH = 256;

/** Copies plain rows from `start` on for as long as they last, and returns where the first other line starts. */
export function readPlainRows(grid: Builder, start: number): number {
  const { source, alphabet, cells } = grid;
  const { bytes } = source;
  const width = grid.height === 0 ? runLength(bytes, start, alphabet.values) : grid.width;
  if (width === 0) return start;
  const room = Math.floor((cells.length - grid.count) / width);
  let at = start;
  let rows = 0;
  for (let to = grid.count; rows < room && at + width <= bytes.length; rows++, to += width) {
    const next = afterLineBreak(bytes, at + width);
    if (next < 0 || !copyRow(bytes, at, alphabet.values, cells, to, width)) break;
    at = next;
  }
  if (rows > 0) grid.width = width;
  grid.addPlainRows(rows, start);
  return at;
}

function runLength(bytes: Uint8Array, start: number, values: Uint8Array): number {
  let at = start;
  while (at < bytes.length && values[bytes[at]] !== NO_TILE) at++;
  return at - start;
}

/** Where the next line starts, or -1 if no line ends at `at`. */
function afterLineBreak(bytes: Uint8Array, at: number): number {
  if (at === bytes.length) return at;
  if (bytes[at] === LF) return at + 1;
  if (bytes[at] !== CR) return -1;
  return at + 1 < bytes.length && bytes[at + 1] === LF ? at + 2 : at + 1;
}

function copyRow(
  bytes: Uint8Array,
  from: number,
  values: Uint8Array,
  cells: Uint8Array,
  to: number,
  width: number,
): boolean {
  for (let done = 0; done < width; done += STRETCH) {
    if (translate(bytes, from + done, values, cells, to + done, Math.min(STRETCH, width - done)) & NO_TILE)
      return false;
  }
  return true;
}

/** Returns all the values or-ed together, which shows without a branch whether any was no tile. */
function translate(
  bytes: Uint8Array,
  from: number,
  values: Uint8Array,
  cells: Uint8Array,
  to: number,
  length: number,
): number {
  let seen = 0;
  for (let index = 0; index < length; index++) {
    const value = values[bytes[from + index]];
    cells[to + index] = value;
    seen |= value;
  }
  return seen;
}
