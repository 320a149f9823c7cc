import { describeValue } from '../arguments.js';
import type { Builder } from './builder.js';
import { lineEnd, nextLine, skipSpaces, startsWith, TAB } from './characters.js';
import { PlainReader } from './plain.js';
import { RowReader } from './row.js';
import { findTabColumns, isSpreadsheet } from './tabs.js';
import { isTitle, LONGEST_TITLE } from './title.js';
import { commentAt, fenceAt } from './trivia.js';

/** Reads a grid that has a line for each row, from `start` to the end of the text. */
export class LineReader {
  private readonly rows: RowReader;
  private hasMetTab = false;
  private isFencedOff = false;
  private hasSkippedWords = false;
  /** The first blank line, and the first that has rows on both sides. */
  private firstBlank: number | undefined;
  private blankAfterRow: { readonly line: number; readonly height: number } | undefined;

  constructor(
    private readonly grid: Builder,
    private readonly start: number,
  ) {
    this.rows = new RowReader(grid);
  }

  read(): void {
    const { grid } = this;
    const { bytes } = grid.source;
    const plain = new PlainReader(grid);
    for (let line = this.start; line < bytes.length; ) {
      if (!this.isFencedOff) line = plain.read(line);
      if (line === bytes.length) break;
      const end = lineEnd(bytes, line);
      this.readLine(line, end);
      line = nextLine(bytes, end);
    }
    this.checkBlankLines();
  }

  private readLine(line: number, end: number): void {
    const { source, listener, height } = this.grid;
    const content = skipSpaces(source.bytes, line);
    const comment = commentAt(source.bytes, content);
    if (comment !== undefined) {
      listener.onComment?.(source, comment, end);
      return;
    }
    if (this.takeFence(content)) return;
    // Excel's own way to name the separator.
    if (height === 0 && end === content + 5 && startsWith(source.bytes, content, 'sep=')) return;

    const tabs = this.countTabs(line, end);
    if (content === end && !this.isRowOfEmptyCells(tabs)) {
      this.firstBlank ??= line;
      if (height > 0) this.blankAfterRow ??= { line, height };
    } else if (this.isFencedOff) this.skipAfterFence(content);
    else this.rows.readLine(line, end);
  }

  /** Below a fenced grid of digits, as above it, words can be told from rows. */
  private skipAfterFence(at: number): void {
    const { source, alphabet, width } = this.grid;
    const text = source.restOfLine(at, LONGEST_TITLE);
    if (!alphabet.numeric || !isTitle(text, width, alphabet)) {
      const message = 'there is text on both sides of a code fence: keep one grid, and start any other line with #';
      throw source.error(at, 'ambiguous', message);
    }
    if (!this.hasSkippedWords) source.note(at, `skipped the words after the grid, from ${describeValue(text.trim())}`);
    this.hasSkippedWords = true;
  }

  private takeFence(at: number): boolean {
    const { source, alphabet, height } = this.grid;
    const info = fenceAt(source, at);
    if (info && alphabet.countTiles(info) === info.length) {
      const message = `${describeValue(info)} may be a row or the name of a language: move it to its own line, or remove it`;
      throw source.error(at, 'ambiguous', message);
    }
    if (info !== undefined && height > 0) this.isFencedOff = true;
    return info !== undefined;
  }

  /** Counts a line's tabs. The first one in the text settles what they all mean. */
  private countTabs(line: number, end: number): number {
    const { bytes } = this.grid.source;
    let tabs = 0;
    for (let at = line; at < end; at++) {
      if (bytes[at] !== TAB) continue;
      if (!this.hasMetTab) this.rows.tabColumns = findTabColumns(this.grid, this.start, at);
      this.hasMetTab = true;
      tabs++;
    }
    return tabs;
  }

  private isRowOfEmptyCells(tabs: number): boolean {
    const columns = this.rows.tabColumns;
    return tabs > 0 && columns !== undefined && (columns.last === Infinity || columns.last === tabs);
  }

  /** A spreadsheet of one column has no separators, so it saves an empty cell as a blank line. */
  private checkBlankLines(): void {
    const { grid, blankAfterRow } = this;
    if (grid.width !== 1 || grid.alphabet.empty === undefined) return;
    const between = blankAfterRow && blankAfterRow.height < grid.height ? blankAfterRow.line : undefined;
    const blank = isSpreadsheet(grid) ? this.firstBlank : between;
    if (blank === undefined || grid.spellsEmpty) return;
    const message = 'in a grid of one column, a blank line may be an empty tile: write . for one, or remove the line';
    throw grid.source.error(blank, 'ambiguous', message);
  }
}
