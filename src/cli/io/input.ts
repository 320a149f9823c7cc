import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { GridwrightError } from '../../grid/error.js';
import { fileTooLarge, MAX_FILE_BYTES } from '../../grid/limits.js';
import { gunzip, isGzip } from './gzip.js';
import { note } from './messages.js';
import { blocking, errorCodeOf, fileError, isTerminal, STDIN } from './system.js';

export const STDIN_PATH = '-';

const MEBIBYTE = 1024 * 1024;
/** The lengths at which a stream is looked over. The second is past any clean square grid, which so pays for one look. */
const CHECKPOINTS = [MEBIBYTE, 136 * MEBIBYTE, 272 * MEBIBYTE, MAX_FILE_BYTES + 1];

export function nameOf(path: string): string {
  return path === STDIN_PATH ? '<stdin>' : path;
}

export function openInput(path: string): number {
  if (path !== STDIN_PATH) return openSync(path, 'r');
  if (isTerminal(STDIN)) note('reading from the keyboard: paste the input, then press Enter and Ctrl-D');
  return STDIN;
}

/**
 * The bytes of a file or of standard input, unpacked if they are gzip. A stream has no size to ask for, so `parse` is
 * shown its beginning now and then: once that alone is past a limit, the rest is not waited for.
 */
export function readInput(path: string, parse: (beginning: Uint8Array) => unknown): Uint8Array {
  let descriptor = STDIN;
  try {
    descriptor = openInput(path);
    const stats = fstatSync(descriptor);
    const size = stats.isFile() ? stats.size : 0;
    const bytes = size > MAX_FILE_BYTES ? undefined : readAll(descriptor, size, parse);
    if (bytes) return isGzip(bytes) ? gunzip(bytes, nameOf(path)) : bytes;
    throw fileTooLarge(nameOf(path));
  } catch (error) {
    throw fileError(nameOf(path), 'read', error);
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

function readAll(
  descriptor: number,
  expected: number,
  parse: (beginning: Uint8Array) => unknown,
): Uint8Array | undefined {
  let bytes = new Uint8Array(Math.max(expected + 1, CHECKPOINTS[0]));
  let length = 0;
  for (const checkpoint of [bytes.length, ...CHECKPOINTS.filter((later) => later > bytes.length)]) {
    if (checkpoint > bytes.length) {
      // Room for the largest input at once. Only the pages that get written take memory.
      const larger = new Uint8Array(MAX_FILE_BYTES + 1);
      larger.set(bytes);
      bytes = larger;
    }
    length = fill(descriptor, bytes, length, checkpoint);
    if (length < checkpoint) return bytes.subarray(0, length);
    if (length <= MAX_FILE_BYTES && !isGzip(bytes)) refuseIfHopeless(bytes.subarray(0, length), parse);
  }
  return undefined;
}

function fill(descriptor: number, bytes: Uint8Array, from: number, to: number): number {
  let length = from;
  for (let count = -1; count !== 0 && length < to; length += count)
    count = readSome(descriptor, bytes, length, to - length);
  return length;
}

function readSome(descriptor: number, bytes: Uint8Array, at: number, most: number): number {
  try {
    return blocking(() => readSync(descriptor, bytes, at, most, null));
  } catch (error) {
    // On Windows, the end of a pipe is an error.
    if (errorCodeOf(error) === 'EOF') return 0;
    throw error;
  }
}

/** Any other error may be due to the cut, and is left for the whole input to show. */
function refuseIfHopeless(beginning: Uint8Array, parse: (beginning: Uint8Array) => unknown): void {
  try {
    parse(beginning);
  } catch (error) {
    if (!(error instanceof GridwrightError) || error.code === 'too-large' || error.code === 'not-text') throw error;
  }
}
