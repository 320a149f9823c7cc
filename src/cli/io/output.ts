import { writeSync } from 'node:fs';
import { clearProgress, printable } from './messages.js';
import { blocking, errorCodeOf, fileError, isTerminal, STDOUT } from './system.js';

/** Where the results end up. */
export interface Sink {
  readonly isTerminal: boolean;
  write(bytes: Uint8Array): void;
  /** Called once. With `keep` false, what was written is withdrawn, as far as it can be. */
  close(keep: boolean): void;
}

/** Whoever read our output has seen enough, as `head` does. That is no error. */
export class ReaderGone extends Error {}

export function writeAll(descriptor: number, bytes: Uint8Array, name: string): void {
  try {
    for (let at = 0; at < bytes.length; ) at += blocking(() => writeSync(descriptor, bytes, at));
  } catch (error) {
    throw errorCodeOf(error) === 'EPIPE' ? new ReaderGone() : fileError(name, 'write', error);
  }
}

export function standardOutput(): Sink {
  const terminal = isTerminal(STDOUT);
  return {
    isTerminal: terminal,
    write(bytes: Uint8Array): void {
      clearProgress();
      // Only the stream knows how to put UTF-8 on a Windows console.
      if (terminal) process.stdout.write(bytes);
      else writeAll(STDOUT, bytes, '<stdout>');
    },
    close(): void {},
  };
}

/** As much as a pipe holds. */
const BUFFERED_CHARACTERS = 64 * 1024;
/** Too short a wait to notice. */
const MS_BETWEEN_FLUSHES = 50;

/** Gathers small writes into large ones. Writing blocks, so a slow reader holds us up and no output piles up. */
export class Output {
  private text = '';
  private lastFlush = Date.now();

  constructor(private readonly sink: Sink) {}

  get isTerminal(): boolean {
    return this.sink.isTerminal;
  }

  /** Control characters in text are escaped, wherever they come from. Bytes go out as they are. */
  write(chunk: string | Uint8Array): void {
    if (typeof chunk === 'string') {
      this.text += chunk;
      if (this.text.length >= BUFFERED_CHARACTERS) this.flush();
    } else {
      this.flush();
      this.sink.write(chunk);
    }
  }

  line(text: string): void {
    this.write(`${text}\n`);
  }

  flush(): void {
    const { text } = this;
    this.text = '';
    this.lastFlush = Date.now();
    if (text !== '') this.sink.write(Buffer.from(printable(text)));
  }

  /** For a stream of results: they show soon where they come slowly, and in bulk where they come fast. */
  flushIfStale(): void {
    if (Date.now() - this.lastFlush >= MS_BETWEEN_FLUSHES) this.flush();
  }
}
