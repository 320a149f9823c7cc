import { GridwrightError } from 'gridwright';
import { seeded } from './seeded.js';

const encoder = new TextEncoder();

const FRAGMENTS = [
  ...'[]{}()"\'“”`,;:=#@\\/*-.\t\r\n \u00a0\u200b\ufeff\0\x1b012O|&3<v↑·😀',
  ...[
    '```',
    '\r\n',
    '//',
    '/*',
    '\\u',
    '\\u2191',
    '# @a 0 0',
    '"grid":',
    'null',
    '1e999',
    '99999999999999999999',
    '.0',
  ],
].map((fragment) => [...encoder.encode(fragment)]);

/** One to four random edits of a sample: cut, insert, overwrite, repeat, or splice in a piece of another. */
export function mutate(samples: readonly Uint8Array[], below: (bound: number) => number): Uint8Array {
  const bytes = [...samples[below(samples.length)]];
  for (let edits = 1 + below(4); edits > 0; edits--) {
    const at = below(bytes.length + 1);
    const length = 1 + below(below(2) ? 2 : 12);
    const other = samples[below(samples.length)];
    const from = below(other.length);
    [
      () => bytes.splice(at, length),
      () => bytes.splice(at, 0, ...FRAGMENTS[below(FRAGMENTS.length)]),
      () => bytes.splice(at, 1, ...FRAGMENTS[below(FRAGMENTS.length)]),
      () => bytes.splice(at, 1, below(256)),
      () => bytes.splice(at, 0, ...bytes.slice(at, at + length)),
      () => bytes.splice(at, 0, ...other.subarray(from, from + length)),
      () => bytes.splice(at),
    ][below(7)]();
  }
  return Uint8Array.from(bytes);
}

/**
 * Feeds seeded mutations of the samples to a parser, which must give a result or a `GridwrightError`. Returns how
 * often it did each, so that a test can see that the mutations reach both.
 */
export function fuzz(
  samples: readonly (string | Uint8Array)[],
  parse: (bytes: Uint8Array) => unknown,
  { runs = 5000, seed = 1 } = {},
) {
  const originals = samples.map((sample) => (typeof sample === 'string' ? encoder.encode(sample) : sample));
  const below = seeded(seed);
  const outcomes = { accepted: 0, refused: 0 };
  for (let run = 0; run < runs; run++) {
    const bytes = mutate(originals, below);
    try {
      parse(bytes);
      outcomes.accepted++;
    } catch (cause) {
      if (!(cause instanceof GridwrightError)) {
        throw new Error(`run ${run} failed on ${JSON.stringify(new TextDecoder().decode(bytes))}`, { cause });
      }
      outcomes.refused++;
    }
  }
  return outcomes;
}
