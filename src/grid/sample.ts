// What the generators of puzzles share.

import { badArgument } from './arguments.js';
import { GridwrightError } from './error.js';
import { Random } from './random.js';

/** The randomness for a seed that a caller gave. */
export function randomFrom(seed: unknown): Random {
  if (typeof seed === 'string' || (typeof seed === 'number' && Number.isFinite(seed))) return new Random(seed);
  throw badArgument('seed', 'a number or a string', seed);
}

/** `length` fair coin tosses, as 0 and 1. */
export function tossCoins(random: Random, length: number): Uint8Array {
  const coins = new Uint8Array(length);
  for (let index = 0, bits = 0; index < length; index++, bits >>>= 1) {
    if (index % 32 === 0) bits = random.bits();
    coins[index] = bits & 1;
  }
  return coins;
}

/** The refusal of a request that no puzzle meets. */
export function impossible(argument: string, message: string): GridwrightError {
  return new GridwrightError('impossible', message, { place: { argument } });
}
