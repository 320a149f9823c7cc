// Choosing some of many things: at random, and in how many ways.

import type { Random } from './random.js';
import { inSteps, type Steps } from './steps.js';

/** `length` flags of which exactly `count` are 1, each such choice as likely as any other. */
export function* chooseFlags(random: Random, length: number, count: number): Steps<Uint8Array> {
  // Drawing the rarer value keeps the chance of a repeat below a half.
  const rare = 2 * count <= length ? 1 : 0;
  const flags = new Uint8Array(length).fill(1 - rare);
  yield* inSteps('generating', rare ? count : length - count, (from, to) => {
    for (let chosen = from; chosen < to; ) {
      const index = random.below(length);
      if (flags[index] !== rare) chosen++;
      flags[index] = rare;
    }
  });
  return flags;
}

/** The number of ways to choose `count` of `length` things, or `Infinity` where a double cannot hold it exactly. */
export function binomial(length: number, count: number): number {
  if (count > length) return 0;
  let ways = 1n;
  for (let taken = 0; taken < Math.min(count, length - count); taken++) {
    ways = (ways * BigInt(length - taken)) / BigInt(taken + 1);
    if (ways > Number.MAX_SAFE_INTEGER) return Infinity;
  }
  return Number(ways);
}
