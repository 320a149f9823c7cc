import type { Fields } from '../puzzles/puzzle.js';
import { asFields } from './fields.js';

// A link's fragment is `#PUZZLE/VERSION/DATA`. In version 1, DATA is the puzzle's fields as JSON, compressed in the
// zlib format, whose checksum shows up any damage, and written in URL-safe Base64.

const VERSION = '1';
const MOST_UNPACKED_BYTES = 20 * 1024 * 1024;
/** Deflate expands at most about a thousandfold, so a slice this small can't overshoot the limit by much. */
const SLICE_BYTES = 1024;

export interface Address {
  readonly puzzle: string;
  /** What follows the puzzle's name, in a link that carries a state. */
  readonly payload?: string;
}

export function parseAddress(hash: string): Address {
  const [puzzle, ...rest] = hash.replace(/^#/, '').split('/');
  return { puzzle, payload: rest.length > 0 ? rest.join('/') : undefined };
}

/** The fragment, if a text is a link and nothing else. Mail programs put such a thing in angle brackets. */
export function fragmentOf(text: string): string | undefined {
  return /^<?(?:\w+:\/\/[^\s#]*)?(#[a-z]+\/\d+\/[^\s>]*)>?$/.exec(text.trim())?.[1];
}

export async function encodeLink(puzzle: string, fields: Fields): Promise<string> {
  const stream = new Blob([JSON.stringify(fields)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${puzzle}/${VERSION}/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export async function decodePayload(payload: string): Promise<Fields> {
  const [version, data = ''] = payload.split('/');
  if (/^\d+$/.test(version) && Number(version) > Number(VERSION)) {
    throw new Error('it was made by a newer version of Gridwright');
  }
  try {
    if (version !== VERSION) throw new SyntaxError('no version');
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    const text = await inflate(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
    if (text !== undefined) return asFields(JSON.parse(text), 'state');
  } catch (cause) {
    throw new Error('it is damaged, or part of it was cut off', { cause });
  }
  throw new Error('it unpacks to more than the playground can hold');
}

/** The unpacked text, or undefined as soon as it passes the limit. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, offset + SLICE_BYTES));
      offset += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= MOST_UNPACKED_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
