/*
 * The fewest zeros, exactly. Take the lines of the shorter kind as words of `bits` bits. Once the lines across them
 * are flipped by a mask, each word is best left or inverted on its own, which leaves min(d, bits - d) zeros, where d
 * is its distance from the mask. The total for every mask is thus the xor-convolution of the words' histogram with
 * that cost, and two Walsh-Hadamard transforms give it in bits * 2^bits steps, however long the grid is.
 *
 * Inverting a word or the mask changes no cost, so both are taken with their top bit clear. No sum passes 2^51, so
 * doubles hold them exactly.
 *
 * Of the masks that tie, the one with the shortest moves is wanted. A word that is as good inverted is left alone, so
 * the length follows from two more sums of the same kind, over those masks only.
 */

import type { Grid } from '../grid/grid.js';
import { IntList } from '../grid/int-list.js';
import { inSteps, type Steps } from '../grid/steps.js';

/** The totals then take 256 MiB, and each further line would double that. */
export const LONGEST_EXACT_SIDE = 26;

const STAGE = 'weighing all moves';

/** A cost for each distance between a word and a mask. At the opposite distance it is `parity` times as much. */
interface Cost {
  readonly byDistance: readonly number[];
  readonly parity: 1 | -1;
}

/** The shortest of the flips that leave the fewest zeros. */
export function* exactFlips(grid: Grid): Steps<Uint8Array> {
  const { width, height } = grid;
  const bits = Math.min(width, height);
  const words = wordsOf(grid);
  const totals = new Float64Array(2 ** (bits - 1));
  yield* convolve(
    words,
    totals,
    costOf(bits, 1, (zeros, ones) => Math.min(zeros, ones)),
  );
  const mask = yield* shortestOf(yield* leastOf(totals), words, totals);

  const flips = new Uint8Array(height + width);
  const [firstWord, firstBit] = width <= height ? [0, height] : [height, 0];
  for (let bit = 0; bit < bits; bit++) flips[firstBit + bit] = (mask >> bit) & 1;
  for (let word = 0; word < words.length; word++) {
    flips[firstWord + word] = Number(2 * countBits(words[word] ^ mask) < bits);
  }
  return flips;
}

function costOf(bits: number, parity: 1 | -1, cost: (zeros: number, ones: number) => number): Cost {
  return { byDistance: Array.from({ length: bits + 1 }, (_, ones) => cost(bits - ones, ones)), parity };
}

/** Of some masks and their inverses, the one that takes the fewest moves. `scratch` is overwritten. */
function* shortestOf(masks: Int32Array, words: Int32Array, scratch: Float64Array): Steps<number> {
  const bits = 1 + Math.log2(scratch.length);
  // A mask has to invert some words and its inverse some others: these are their sum and their difference.
  const sums = yield* totalsAt(
    masks,
    words,
    scratch,
    costOf(bits, 1, (zeros, ones) => Number(zeros !== ones)),
  );
  const differences = yield* totalsAt(
    masks,
    words,
    scratch,
    costOf(bits, -1, (zeros, ones) => Math.sign(zeros - ones)),
  );
  let [shortest, fewest] = [0, Infinity];
  for (let at = 0; at < masks.length; at++) {
    const excess = 2 * countBits(masks[at]) - bits + differences[at];
    const moves = (bits + sums[at] - Math.abs(excess)) / 2;
    if (moves < fewest) [shortest, fewest] = [excess <= 0 ? masks[at] : masks[at] ^ (2 ** bits - 1), moves];
  }
  return shortest;
}

/** The total cost of each of `masks`: one by one while they are few, as they nearly always are. */
function* totalsAt(masks: Int32Array, words: Int32Array, scratch: Float64Array, cost: Cost): Steps<Int32Array> {
  const { byDistance } = cost;
  if (masks.length * words.length > byDistance.length * scratch.length + words.length) {
    yield* convolve(words, scratch.fill(0), cost);
    return masks.map((mask) => scratch[mask] / scratch.length);
  }
  const totals = new Int32Array(masks.length);
  for (let at = 0; at < masks.length; at++) {
    yield* inSteps(STAGE, words.length, (from, to) => {
      for (let word = from; word < to; word++) totals[at] += byDistance[countBits(words[word] ^ masks[at])];
    });
    yield { stage: STAGE };
  }
  return totals;
}

/** Turns `totals` from all zeros into the total cost of every mask, times the number of masks. */
function* convolve(words: Int32Array, totals: Float64Array, { byDistance, parity }: Cost): Steps<void> {
  yield* inSteps(STAGE, words.length, (from, to) => {
    for (let at = from; at < to; at++) {
      if (words[at] < totals.length) totals[words[at]]++;
      else totals[words[at] ^ (2 * totals.length - 1)] += parity;
    }
  });
  for (const done of transform(totals)) yield { stage: STAGE, fraction: done / 2 };
  const spectrum = spectrumOf(byDistance);
  for (let mask = 0; mask < totals.length; mask++) totals[mask] *= spectrum[countBits(mask)];
  for (const done of transform(totals)) yield { stage: STAGE, fraction: (1 + done) / 2 };
}

/** The rows as numbers, or the columns if they are shorter. */
function wordsOf({ width, height, cells }: Grid): Int32Array {
  const words = new Int32Array(Math.max(width, height));
  for (let row = 0, index = 0; row < height; row++) {
    for (let col = 0; col < width; col++, index++) {
      if (width <= height) words[row] |= cells[index] << col;
      else words[col] |= cells[index] << row;
    }
  }
  return words;
}

/** The transform of the cost, which depends only on how many bits of the index are set. */
function spectrumOf(byDistance: readonly number[]): Float64Array {
  const bits = byDistance.length - 1;
  // Start from the cost by distance, and transform one bit after another: a set bit takes differences, a clear one sums.
  return Float64Array.from({ length: bits }, (_, setBits) => {
    const costs = [...byDistance];
    for (let bit = 0; bit < bits - 1; bit++) {
      const sign = bit < setBits ? -1 : 1;
      for (let distance = 0; distance < bits - 1 - bit; distance++) costs[distance] += sign * costs[distance + 1];
    }
    return costs[0];
  });
}

/** The Walsh-Hadamard transform, in place and unscaled. Two bits a pass halve the trips through memory. */
function* transform(values: Float64Array): Generator<number, void> {
  const bits = Math.log2(values.length);
  if (bits % 2 === 1) transformLowestBit(values);
  for (let bit = bits % 2; bit < bits; bit += 2) {
    transformTwoBits(values, 1 << bit);
    yield (bit + 2) / bits;
  }
}

function transformLowestBit(values: Float64Array): void {
  for (let at = 0; at < values.length; at += 2) {
    const even = values[at];
    values[at] = even + values[at + 1];
    values[at + 1] = even - values[at + 1];
  }
}

function transformTwoBits(values: Float64Array, stride: number): void {
  for (let block = 0; block < values.length; block += 4 * stride) {
    for (let at = block; at < block + stride; at++) {
      const lowSum = values[at] + values[at + stride];
      const lowDifference = values[at] - values[at + stride];
      const highSum = values[at + 2 * stride] + values[at + 3 * stride];
      const highDifference = values[at + 2 * stride] - values[at + 3 * stride];
      values[at] = lowSum + highSum;
      values[at + stride] = lowDifference + highDifference;
      values[at + 2 * stride] = lowSum - highSum;
      values[at + 3 * stride] = lowDifference - highDifference;
    }
  }
}

/** All the indices of the least value. */
function* leastOf(values: Float64Array): Steps<Int32Array> {
  const indices = new IntList();
  yield* inSteps(STAGE, values.length, (from, to) => {
    let least = values[indices.items[0]];
    for (let index = from; index < to; index++) {
      if (values[index] > least) continue;
      if (values[index] < least) indices.length = 0;
      least = values[index];
      indices.push(index);
    }
  });
  return indices.view();
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
