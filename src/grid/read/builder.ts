import { GridwrightError } from '../error.js';
import { describeSize, describeTile, type Grid } from '../grid.js';
import { MAX_TILES, TILE_LIMIT } from '../limits.js';
import { counted } from '../prose.js';
import { type Alphabet, NO_TILE, plainWord } from './alphabet.js';
import { BACKSLASH, byteLength, codeAt, escapeAt, INVALID, isDigit, skipZeroFraction } from './characters.js';
import type { Source } from './source.js';

export const TOO_MANY_TILES = `the grid is too large: ${TILE_LIMIT}`;
const NOT_TEXT = 'this is not UTF-8 text: the file is binary, or must be saved as UTF-8';
const WORD = /^([-+]1?(?!\d)|[tf](?=[tf]*\b)|[a-z]+)/;
export const SPACE_ADVICE = 'a space is never a tile: write . for an empty tile';
const SPACES_OR_TILES = `${SPACE_ADVICE}, or else remove the spaces, which look like empty tiles here`;
export const COMMENT_ADVICE = 'if this line is not a row, start it with #';

/** What a caller wants to learn while a grid is read. */
export interface Listener {
  /** Is given each comment, from its `#` to the end of its line. */
  readonly onComment?: (source: Source, start: number, end: number) => void;
  /** Is given each member of a JSON record around the grid, by the range of its value. */
  readonly onMember?: (name: string, source: Source, start: number, end: number) => void;
  /** Stops reading after so many cells, with an error at the place of the next. */
  readonly mostCells?: number;
}

/** Collects cells into rows, whatever form they come in, and holds them to being a rectangle within the limits. */
export class Builder {
  readonly cells: Uint8Array;
  /** How many cells there are so far, those of an unfinished row included. */
  count = 0;
  width = 0;
  height = 0;
  /** The error for white space that looks like empty tiles. It stands unless the text spells one out. */
  private doubt: (() => Error) | undefined;
  /** What a line above the grid says of its size: the height, or it and the width in either order. */
  size: { readonly at: number; readonly numbers: readonly number[] } | undefined;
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
    this.cells = new Uint8Array(Math.min(most, listener.mostCells ?? MAX_TILES));
  }

  get isSpreadsheet(): boolean {
    return /\.[ct]sv(\.gz)?$/i.test(this.source.options.file ?? '');
  }

  add(value: number, offset: number): void {
    if (this.count === this.cells.length) throw this.source.error(offset, 'too-large', TOO_MANY_TILES);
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
    const word = WORD.exec(plainWord(source.text(offset, offset + 6)))?.[0] ?? '';
    const words = (spelled ? [spelled.words] : alphabet.rules.notations).find((words) => words.includes(word));
    if (!words || (word.length > 1 && isDigit(source.bytes[offset - 1]))) return offset;
    this.spelled ??= { words, source, offset, cells: 0 };
    // A 1 without its sign belongs among -1 and +1, so there only the zeros are counted.
    if (word !== '+1') this.spelled.cells++;
    this.add(words.indexOf(word), offset);
    const end = offset + byteLength(codeAt(source.bytes, offset)) + word.length - 1;
    return word.endsWith('1') ? skipZeroFraction(source.bytes, end) : end;
  }

  private countCells(value: number | undefined, start = 0, length = this.count, step = 1): number {
    let found = 0;
    for (let index = 0; index < length; index++) if (this.cells[start + index * step] === value) found++;
    return found;
  }

  addEmptyCell(offset: number): void {
    const { alphabet, count, width, height } = this;
    if (alphabet.empty === undefined) {
      const tile = { row: height, col: count - height * width };
      const message = `the cell at ${describeTile(tile)} is empty: each cell must hold one of ${alphabet.choices}`;
      throw this.source.error(offset, 'syntax', message, tile);
    }
    this.emptyCells++;
    this.add(alphabet.empty, offset);
  }

  /** Ends the row, or rows, from `offset` on. Rows that are spaced alike have the same `spacing`; 0 is no spaces. */
  endRow(offset: number, spacing = 0, rows = 1): void {
    const length = (this.count - this.height * this.width) / rows;
    if (this.height === 0) {
      if (length === 0) throw this.source.error(offset, 'empty', 'row 0 is empty: a grid has at least one tile');
      this.width = length;
      this.firstSpacing = spacing;
    }
    if (spacing !== this.firstSpacing) this.suspectSpaces(offset);
    if (length !== this.width) throw this.ragged(offset, length);
    this.height += rows;
  }

  suspectSpaces(offset: number, message = SPACES_OR_TILES): void {
    this.doubt ??= this.source.error.bind(this.source, offset, 'ambiguous', message);
  }

  finish(): Grid {
    const { source, alphabet, width, height, count, cells, doubt, emptyCells, spelled, size } = this;
    if (height === 0) {
      const message = `no grid found: ${alphabet.rules.name} is one or more rows of ${alphabet.choices}`;
      throw new GridwrightError('empty', message, { place: { file: source.options.file } });
    }
    if (size && ![[height], [height, width], [width, height]].map(String).includes(String(size.numbers))) {
      throw source.error(size.at, 'wrong-size', `this is neither a row nor the size, which is ${describeSize(this)}`);
    }
    if (spelled) {
      const [zero, one] = spelled.words;
      const isMixed = spelled.cells < (zero === '-1' ? this.countCells(0) : count);
      const message = `this grid mixes ${zero} and ${one} with digits: write all tiles in one way`;
      if (isMixed) throw spelled.source.error(spelled.offset, 'unknown-symbol', message);
      spelled.source.note(spelled.offset, `read ${zero} as 0 and ${one} as 1`);
    }
    // A text that spells out an empty tile is unlikely to mean the same by leaving a gap.
    const spellsEmpty = (): boolean => this.countCells(alphabet.empty) > emptyCells;
    if (doubt && alphabet.empty !== undefined && !spellsEmpty()) throw doubt();
    if (emptyCells > 0 && (spellsEmpty() || this.hasEmptyLine())) {
      const advice = 'remove the separators of any that are not tiles';
      source.note(0, `read the empty cells as empty tiles, which makes the grid ${width}x${height}; ${advice}`);
    }
    return { width, height, cells: 2 * count < cells.length ? cells.slice(0, count) : cells.subarray(0, count) };
  }

  /** Whether a row or the last column is all empty, as when a spreadsheet saves more than was meant. */
  private hasEmptyLine(): boolean {
    const { width, height } = this;
    for (let row = 0; row < height; row++)
      if (this.countCells(this.alphabet.empty, row * width, width) === width) return true;
    return this.countCells(this.alphabet.empty, width - 1, height, width) === height;
  }

  /** The error for the character at `offset`, which is no tile. `line` is where its line starts, if it is all a row. */
  unknownSymbol(offset: number, line?: number, code = codeAt(this.source.bytes, offset)): GridwrightError {
    const { source, alphabet } = this;
    if (code === INVALID || code === 0) return source.error(offset, 'not-text', NOT_TEXT);
    const message = alphabet.describeUnknown(String.fromCodePoint(code));
    const mayBeProse = line !== undefined && (!alphabet.numeric || source.match(line, /^.*[a-z]{3}/i));
    return source.error(offset, 'unknown-symbol', mayBeProse ? `${message}; ${COMMENT_ADVICE}` : message);
  }

  private ragged(offset: number, length: number): GridwrightError {
    const { source, alphabet, width, height } = this;
    let message = `row ${height} has ${counted(length, 'tile')}, but row 0 has ${width}: all rows must be equally long`;
    if (alphabet.empty !== undefined && (this.doubt || source.match(offset, /^.* /))) message += `; ${SPACE_ADVICE}`;
    if (!alphabet.numeric && source.placeOf(offset).line) message += `; ${COMMENT_ADVICE}`;
    return source.error(offset, 'ragged', message);
  }
}
