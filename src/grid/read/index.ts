// The one reader of grids. docs/input.md lists the forms that it takes.

import { badArgument } from '../arguments.js';
import type { ErrorCode, GridwrightError } from '../error.js';
import { type Grid, type GridInput, type Size, tileAt } from '../grid.js';
import type { Alphabet } from './alphabet.js';
import type { Listener } from './builder.js';
import { isText, openSource, type ReadOptions, requireReadOptions, type Source } from './source.js';
import { readText } from './text.js';
import { checkGrid, isGrid, readRows, tileError } from './values.js';

export { Alphabet, DIGIT_LOOKALIKES } from './alphabet.js';
export { decodeText, errorAt, READ_OPTIONS, type ReadOptions } from './source.js';

/** Reads a grid in any form. One that is already parsed is checked and passed through. */
export function readGrid(
  input: GridInput,
  alphabet: Alphabet,
  options: ReadOptions,
  listener: Listener = {},
  fields: readonly string[] = ['grid'],
): Grid {
  requireReadOptions(options);
  if (Array.isArray(input)) return readRows(input, alphabet, options, listener);
  if (isText(input)) return readText(openSource(input, options), alphabet, listener, fields);
  if (isGrid(input)) return checkGrid(input, alphabet, options);
  throw badArgument(fields[0], 'a text, its bytes, an array of rows or a parsed grid', input);
}

/**
 * An error about one cell of a grid that `readGrid` has read. Keeping every cell's place in the text would cost more
 * than the grid, so the text is read again as far as that cell.
 */
export function errorAtCell(
  input: GridInput,
  alphabet: Alphabet,
  { file }: ReadOptions,
  cell: { readonly size: Size; readonly index: number },
  code: ErrorCode,
  message: string,
): GridwrightError {
  const tile = tileAt(cell.size, cell.index);
  const error = (source: Source, offset: number): Error => source.error(offset, code, message, tile);
  try {
    if (isText(input)) readGrid(input, alphabet, { file }, { fault: { index: cell.index, error } });
  } catch (thrown) {
    return thrown as GridwrightError;
  }
  return tileError(code, tile, message, file);
}
