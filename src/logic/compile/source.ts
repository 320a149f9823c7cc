import type { ErrorCode, GridwrightError, Place } from '../../grid/error.js';
import { errorAt, type ReadOptions } from '../../grid/read/index.js';

/** The text being compiled, and the means to point at a place in it. */
export class Source {
  readonly place: Place;

  constructor(
    readonly text: string,
    private readonly options: ReadOptions,
  ) {
    this.place = options.file === undefined ? {} : { file: options.file };
  }

  error(offset: number, message: string, code: ErrorCode = 'syntax'): GridwrightError {
    return errorAt(this.text, offset, code, message, this.options);
  }

  /** Tells the caller of something that was read leniently. A note is placed as an error is. */
  note(offset: number, message: string): void {
    this.options.onNote?.(this.error(offset, message).message);
  }

  lineOf(offset: number): number | undefined {
    return this.error(offset, '').place.line;
  }

  /** The offset of the first line break from `offset` on, or the end of the text. */
  endOfLine(offset: number): number {
    let end = offset;
    while (end < this.text.length && !isLineBreak(this.text[end])) end++;
    return end;
  }

  /** Whether the rest of the line is a `#` comment or a Markdown code fence. */
  isRemarkAt(offset: number): boolean {
    if (this.text[offset] === '#') return true;
    if (!this.text.startsWith('```', offset)) return false;
    return /^`+[\w-]*\s*$/.test(this.text.slice(offset, this.endOfLine(offset)));
  }
}

export function isLineBreak(character: string): boolean {
  return character === '\n' || character === '\r';
}

/** White space within a line, non-breaking spaces included. */
export function isBlank(character: string): boolean {
  return character === ' ' || character === '\t' || (!isLineBreak(character) && character.trim() === '');
}
