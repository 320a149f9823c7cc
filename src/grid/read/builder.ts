import { GridwrightError } from '../error.js';
import { describeTile, type Grid, type Tile } from '../grid.js';
import { MAX_TILES, TILE_LIMIT } from '../limits.js';
import type { Alphabet } from './alphabet.js';
import { codeAt, INVALID } from './characters.js';
import type { Source } from './source.js';

export const TOO_MANY_TILES = `the grid is too large: ${TILE_LIMIT}`;
export const COMMENT_ADVICE = 'if this line is not a row, start it with #';

/** What a caller wants to learn while a grid is read. */
export interface Listener {
  /** Is given each comment, from its `#` to the end of its line. */
  readonly onComment?: (source: Source, start: number, end: number) => void;
  /** Is given each member of a JSON record around the grid, by the range of its value. */
  readonly onMember?: (name: string, source: Source, start: number, end: number) => void;
  /** Stops reading at one cell, to say what is wrong with it at its place in the text. */
  readonly fault?: { readonly index: number; readonly error: (source: Source, offset: number) => Error };
}

export function describeRagged(row: number, length: number, width: number): string {
  const tiles = length === 1 ? '1 tile' : `${length} tiles`;
  return `row ${row} has ${tiles}, but row 0 has ${width}: all rows must be equally long`;
}

/** Collects cells into rows, whatever form they come in, and holds them to being a rectangle within the limits. */
export class Builder {
  readonly cells: Uint8Array;
  /** How many cells there are so far, those of an unfinished row included. */
  count = 0;
  width = 0;
  height = 0;
  /** Whether some row had spaces in it. */
  spaced = false;
  /** Where spaces first looked as if they were meant as empty tiles. */
  private gap: { readonly source: Source; readonly offset: number } | undefined;
  private firstSpacing = 0;
  private emptyCells = 0;

  /** `most` is an upper bound on the number of cells. */
  constructor(
    public source: Source,
    readonly alphabet: Alphabet,
    most: number,
    readonly listener: Listener,
  ) {
    this.cells = new Uint8Array(Math.min(most, listener.fault?.index ?? MAX_TILES));
  }

  /** The tile that comes next. */
  get tile(): Tile {
    return { row: this.height, col: this.count - this.height * this.width };
  }

  add(value: number, offset: number): void {
    if (this.count === this.cells.length) throw this.overflow(offset);
    this.cells[this.count++] = value;
  }

  /** The error for the first cell that there is no room for. */
  overflow(offset: number): Error {
    return this.listener.fault?.error(this.source, offset) ?? this.source.error(offset, 'too-large', TOO_MANY_TILES);
  }

  addEmptyCell(offset: number): void {
    const { empty } = this.alphabet;
    if (empty === undefined) {
      const message = `the cell at ${describeTile(this.tile)} is empty: each cell must hold one of ${this.alphabet.choices}`;
      throw this.source.error(offset, 'syntax', message, this.tile);
    }
    this.emptyCells++;
    this.add(empty, offset);
  }

  /** Ends the row that starts at `offset`. Rows that are spaced alike have the same `spacing`; 0 is no spaces. */
  endRow(offset: number, spacing = 0): void {
    const length = this.count - this.height * this.width;
    if (this.height === 0) {
      if (length === 0) throw this.source.error(offset, 'empty', 'row 0 is empty: a grid has at least one tile');
      this.width = length;
      this.firstSpacing = spacing;
    }
    if (spacing !== this.firstSpacing) this.suspectSpaces(offset);
    if (length !== this.width) throw this.ragged(offset, length);
    this.height++;
  }

  /** Takes rows without spaces that were copied straight into `cells`. The first starts at `offset`. */
  addPlainRows(rows: number, width: number, offset: number): void {
    if (this.firstSpacing !== 0) this.suspectSpaces(offset);
    this.width = width;
    this.height += rows;
    this.count += rows * width;
  }

  suspectSpaces(offset: number): void {
    this.gap ??= { source: this.source, offset };
  }

  /** Whether the text spells out an empty tile. One that does is unlikely to mean the same by leaving a gap. */
  get spellsEmpty(): boolean {
    let empties = 0;
    for (let at = 0; at < this.count && empties <= this.emptyCells; at++) {
      if (this.cells[at] === this.alphabet.empty) empties++;
    }
    return empties > this.emptyCells;
  }

  finish(): Grid {
    const { source, alphabet, width, height, count, cells, gap } = this;
    if (height === 0) throw noGrid(alphabet, source.options.file);
    if (gap && alphabet.empty !== undefined && !this.spellsEmpty) {
      const message = `${this.spaceAdvice}, or else remove the spaces, which look like empty tiles here`;
      throw gap.source.error(gap.offset, 'ambiguous', message);
    }
    if (this.emptyCells > 0 && (this.spellsEmpty || this.endsInEmptyLine())) {
      source.note(
        0,
        `read the empty cells as empty tiles, which makes the grid ${width}x${height}; remove the separators of any that are not tiles`,
      );
    }
    return { width, height, cells: 2 * count < cells.length ? cells.slice(0, count) : cells.subarray(0, count) };
  }

  /** Whether the last row or column is all empty, as when a spreadsheet saves more than was meant. */
  private endsInEmptyLine(): boolean {
    const { cells, count, width, alphabet } = this;
    let index = width - 1;
    while (index < count && cells[index] === alphabet.empty) index += width;
    return index >= count || cells.subarray(count - width, count).every((cell) => cell === alphabet.empty);
  }

  get spaceAdvice(): string {
    return `a space is never a tile: write ${this.alphabet.rules.symbols[this.alphabet.empty ?? 0]} for an empty tile`;
  }

  /** The error for the character at `offset`, which is no tile. `line` is where its line starts, if it is all a row. */
  unknownSymbol(offset: number, line?: number, code = codeAt(this.source.bytes, offset)): GridwrightError {
    const { source, alphabet } = this;
    if (code === INVALID || code === 0) {
      return source.error(offset, 'not-text', 'this is not UTF-8 text: the file is binary, or must be saved as UTF-8');
    }
    const symbol = String.fromCodePoint(code);
    const advice = [alphabet.adviceOn(symbol)];
    if (line !== undefined && this.mayBeProse(line, advice[0] !== undefined)) advice.push(COMMENT_ADVICE);
    return source.error(offset, 'unknown-symbol', alphabet.describeUnknown(symbol, advice.filter(Boolean).join('; ')));
  }

  private mayBeProse(line: number, likelyTypo: boolean): boolean {
    const text = this.source.restOfLine(line, 200);
    return /[a-z]{3}/i.test(text) || !(likelyTypo || this.alphabet.numeric);
  }

  private ragged(offset: number, length: number): GridwrightError {
    const { empty, numeric } = this.alphabet;
    let message = describeRagged(this.height, length, this.width);
    if (empty !== undefined && this.spaced) message += `; ${this.spaceAdvice}`;
    if (!numeric && this.source.placeOf(offset).line) message += '; start a line that is not a row with #';
    return this.source.error(offset, 'ragged', message);
  }
}

export function noGrid(alphabet: Alphabet, file: string | undefined): GridwrightError {
  const message = `no grid found: ${alphabet.rules.name} is one or more rows of ${alphabet.choices}`;
  return new GridwrightError('empty', message, { place: { file } });
}
