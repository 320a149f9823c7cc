import { GridwrightError } from '../grid/error.js';
import { describeTile, type Grid, type GridInput, tileAt } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { Alphabet, locateCell, READ_OPTIONS, type ReadOptions, readGrid } from '../grid/read/index.js';
import { findBits } from '../grid/words.js';
import { textOf } from '../grid/write.js';
import { type Board, ENEMY, PLAYER, SYMBOLS } from './board.js';

const ALPHABET = new Alphabet({
  name: 'a closest enemy board',
  symbols: SYMBOLS,
  unique: SYMBOLS[PLAYER],
  advice: { '.': 'an empty cell is 0' },
});

/** Reads a board of 0, one 1 and any number of 2 from any form of input. A parsed board is checked. */
export function parse(input: GridInput, options: ReadOptions = {}): Grid {
  const { width, height, cells } = readBoard(input, checkOptions(options, READ_OPTIONS));
  return { width, height, cells };
}

/** A board as text, a line for each row. */
export function format(board: GridInput): string {
  return textOf(readBoard(board), SYMBOLS);
}

export function readBoard(input: GridInput, options: ReadOptions = {}): Board {
  const grid = readGrid(input, ALPHABET, options);
  const { width, height, cells } = grid;
  const first = findBits(cells, PLAYER);
  if (first < 0) {
    const place = { file: options.file };
    throw new GridwrightError('player', 'the board has no player: exactly one cell must be 1', { place });
  }
  const second = findBits(cells, PLAYER, first + 1);
  if (second >= 0) throw twoPlayers(input, options, grid, first, second);
  return { width, height, cells, player: tileAt(grid, first) };
}

function twoPlayers(input: GridInput, options: ReadOptions, size: Grid, first: number, second: number): Error {
  const { line, column } = locateCell(input, ALPHABET, options, first).place ?? {};
  const firstPlace = describeTile(tileAt(size, first)) + (line ? ` (line ${line}, column ${column})` : '');
  const places = `at ${firstPlace} and at ${describeTile(tileAt(size, second))}`;
  const advice = size.cells.includes(ENEMY) ? '' : '; did you mean the puzzle "toggle"?';
  const message = `there are two players, ${places}: exactly one cell must be 1${advice}`;
  const { place, excerpt } = locateCell(input, ALPHABET, options, second);
  return new GridwrightError('player', message, { place: { ...place, tile: tileAt(size, second) }, excerpt });
}
