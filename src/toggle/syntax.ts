import type { Grid, GridInput } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { Alphabet, READ_OPTIONS, type ReadOptions, readGrid } from '../grid/read/index.js';
import { textOf } from '../grid/write.js';

export const SYMBOLS = '01';

const ALPHABET = new Alphabet({
  name: 'a toggling grid',
  symbols: SYMBOLS,
  notations: [
    ['-1', '+1'],
    ['-', '+'],
    ['false', 'true'],
    ['f', 't'],
  ],
  advice: { 2: 'did you mean the puzzle "enemy"?' },
});

/** Reads a grid of 0 and 1 from any form of input. A parsed grid is checked and returned. */
export function parse(input: GridInput, options: ReadOptions = {}): Grid {
  return readGrid(input, ALPHABET, checkOptions(options, READ_OPTIONS));
}

/** A grid as text, a line for each row. */
export function format(grid: GridInput): string {
  return textOf(parse(grid), SYMBOLS);
}
