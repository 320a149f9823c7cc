import type { GridwrightError } from '../error.js';
import { describeTile, type Grid, type Tile } from '../grid.js';
import { MAX_TILES, TILE_LIMIT } from '../limits.js';
import { counted } from '../prose.js';
import { type Alphabet, NO_TILE } from './alphabet.js';
import { BACKSLASH, byteLength, codeAt, escapeAt, INVALID, isDigit, skipZeroFraction } from './characters.js';
import type { Source } from './source.js';

export const TOO_MANY_TILES = `the grid is too large: ${TILE_LIMIT}`;
const NOT_TEXT = 'this is not UTF-8 text: the file is binary, or must be saved as UTF-8';
const WORD = /^([-+]1(?!\d)|[-+](?!\d)|[a-z]+)/i;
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
  return `row ${row} has ${counted(length, 'tile')}, but row 0 has ${width}: all rows must be equally long`;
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
  /** The first tile in another notation, and how many there are like it. */
  private spelled: { words: readonly string[]; source: Source; offset: number; cells: number } | undefined;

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

  /** Adds the tile at `at`, however it is spelled, and returns where it ends: `at` if there is none. */
  readTile(at: number): number {
    const { alphabet } = this;
    const { bytes } = this.source;
    const code = codeAt(bytes, at);
    const escaped = code === BACKSLASH ? escapeAt(bytes, at) : undefined;
    const value = alphabet.tileOf(escaped?.code ?? code);
    if (value === NO_TILE) return this.readWord(at);
    this.add(value, at);
    const end = escaped?.end ?? at + byteLength(code);
    return alphabet.numeric ? skipZeroFraction(bytes, end) : end;
  }

  private readWord(offset: number): number {
    const { source, alphabet, spelled } = this;
    if (!alphabet.rules.notations || source.bytes[offset] < 0x2b) return offset;
    const word = WORD.exec(source.text(offset, offset + 6))?.[0].toLowerCase() ?? '';
    const words = (spelled ? [spelled.words] : alphabet.rules.notations).find((words) => words.includes(word));
    if (!words || (word.length > 1 && isDigit(source.bytes[offset - 1]))) return offset;
    this.spelled ??= { words, source, offset, cells: 0 };
    // A 1 without its sign belongs among -1 and +1, so there only the zeros are counted.
    if (word !== '+1') this.spelled.cells++;
    this.add(words.indexOf(word), offset);
    return word.endsWith('1') ? skipZeroFraction(source.bytes, offset + 2) : offset + word.length;
  }

  private countCells(value: number | undefined): number {
    let found = 0;
    for (let at = 0; at < this.count; at++) if (this.cells[at] === value) found++;
    return found;
  }

  /** The error for the first cell that there is no room for. */
  overflow(offset: number): Error {
    return this.listener.fault?.error(this.source, offset) ?? this.source.error(offset, 'too-large', TOO_MANY_TILES);
  }

  addEmptyCell(offset: number): void {
    const { alphabet, tile } = this;
    if (alphabet.empty === undefined) {
      const message = `the cell at ${describeTile(tile)} is empty: each cell must hold one of ${alphabet.choices}`;
      throw this.source.error(offset, 'syntax', message, tile);
    }
    this.emptyCells++;
    this.add(alphabet.empty, offset);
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
    return this.countCells(this.alphabet.empty) > this.emptyCells;
  }

  finish(): Grid {
    const { source, alphabet, width, height, count, cells, gap, spelled } = this;
    if (height === 0) throw alphabet.noGrid(source.options.file);
    if (spelled) {
      const [zero, one] = spelled.words;
      const isMixed = spelled.cells < (zero === '-1' ? this.countCells(0) : count);
      const message = `this grid mixes ${zero} and ${one} with digits: write all tiles in one way`;
      if (isMixed) throw spelled.source.error(spelled.offset, 'unknown-symbol', message);
      spelled.source.note(spelled.offset, `read ${zero} as 0 and ${one} as 1`);
    }
    if (gap && alphabet.empty !== undefined && !this.spellsEmpty) {
      const message = `${alphabet.spaceAdvice}, or else remove the spaces, which look like empty tiles here`;
      throw gap.source.error(gap.offset, 'ambiguous', message);
    }
    if (this.emptyCells > 0 && (this.spellsEmpty || this.endsInEmptyLine())) {
      const advice = 'remove the separators of any that are not tiles';
      source.note(0, `read the empty cells as empty tiles, which makes the grid ${width}x${height}; ${advice}`);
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

  /** The error for the character at `offset`, which is no tile. `line` is where its line starts, if it is all a row. */
  unknownSymbol(offset: number, line?: number, code = codeAt(this.source.bytes, offset)): GridwrightError {
    const { source, alphabet } = this;
    if (code === INVALID || code === 0) return source.error(offset, 'not-text', NOT_TEXT);
    const symbol = String.fromCodePoint(code);
    const advice = alphabet.adviceOn(symbol);
    const mayBeProse = line !== undefined && (source.match(line, /^.*[a-z]{3}/i) || !(advice || alphabet.numeric));
    const help = mayBeProse ? `${advice ? `${advice}; ` : ''}${COMMENT_ADVICE}` : advice;
    return source.error(offset, 'unknown-symbol', alphabet.describeUnknown(symbol, help));
  }

  private ragged(offset: number, length: number): GridwrightError {
    const { empty, numeric, spaceAdvice } = this.alphabet;
    let message = describeRagged(this.height, length, this.width);
    if (empty !== undefined && this.spaced) message += `; ${spaceAdvice}`;
    if (!numeric && this.source.placeOf(offset).line) message += '; start a line that is not a row with #';
    return this.source.error(offset, 'ragged', message);
  }
}
