// zlib is slow to load, so it is asked for only once a file has shown itself to be packed.

import { createRequire } from 'node:module';
import { GridwrightError } from '../../grid/error.js';
import { fileTooLarge, MAX_FILE_BYTES } from '../../grid/limits.js';
import { errorCodeOf } from './system.js';

const zlib = (): typeof import('node:zlib') => createRequire(import.meta.url)('node:zlib');

/** Larger than zlib's own pieces, of which a large file would take tens of thousands. */
const PIECE_BYTES = 1 << 20;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function gunzip(bytes: Uint8Array, file: string): Uint8Array {
  try {
    return zlib().gunzipSync(bytes, { chunkSize: PIECE_BYTES, maxOutputLength: MAX_FILE_BYTES });
  } catch (error) {
    throw explain(error, file);
  }
}

/** Passes a stream on as it is, or unpacked if it is gzip. */
export async function* gunzipIfPacked(chunks: AsyncGenerator<Uint8Array>, file: string): AsyncGenerator<Uint8Array> {
  const first = await chunks.next();
  if (first.done) return;
  const all = (async function* () {
    yield first.value;
    yield* chunks;
  })();
  if (!isGzip(first.value)) return yield* all;
  const { pipeline } = await import('node:stream');
  try {
    // A failure of either end destroys the last stream, and so is thrown here.
    yield* pipeline(all, zlib().createGunzip(), () => undefined);
  } catch (error) {
    throw explain(error, file);
  }
}

function explain(error: unknown, file: string): unknown {
  const code = errorCodeOf(error) ?? '';
  if (code === 'ERR_BUFFER_TOO_LARGE') return fileTooLarge(file);
  if (!code.startsWith('Z_')) return error;
  const fault = code === 'Z_BUF_ERROR' ? 'cut short' : 'damaged';
  return new GridwrightError('file', `cannot unpack: this gzip file is ${fault}`, { place: { file } });
}
