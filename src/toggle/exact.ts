/*
 * The fewest zeros, exactly. Take the lines of the shorter kind as words of `bits` bits. Once the lines across them
 * are flipped by a mask, each word is best left or inverted on its own, which leaves min(d, bits - d) zeros, where d
 * is its distance from the mask. The total for every mask is thus the xor-convolution of the words' histogram with
 * that cost, and two Walsh-Hadamard transforms give it in bits * 2^bits steps, however long the grid is.
 *
 * Inverting a word or the mask changes no cost, so both are taken with their top bit clear. No sum passes 2^51, so
 * doubles hold them exactly.
 */

import type { Grid } from '../grid/grid.js';

export const LONGEST_EXACT_SIDE = 26;

/** Yields the fraction done, and returns the best flips. */
export function* exactFlips(grid: Grid): Generator<number, Uint8Array> {
  const { width, height } = grid;
  const bits = Math.min(width, height);
  const words = wordsOf(grid);
  const totals = new Float64Array(2 ** (bits - 1));
  for (const word of words) totals[word < totals.length ? word : word ^ (2 * totals.length - 1)]++;

  for (const done of transform(totals)) yield done / 2;
  const spectrum = costSpectrum(bits);
  for (let mask = 0; mask < totals.length; mask++) totals[mask] *= spectrum[countBits(mask)];
  for (const done of transform(totals)) yield (1 + done) / 2;

  const mask = indexOfLeast(totals);
  const flips = new Uint8Array(height + width);
  const [firstWord, firstBit] = width <= height ? [0, height] : [height, 0];
  for (let bit = 0; bit < bits; bit++) flips[firstBit + bit] = (mask >> bit) & 1;
  for (let word = 0; word < words.length; word++) {
    flips[firstWord + word] = Number(2 * countBits(words[word] ^ mask) < bits);
  }
  return flips;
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
function costSpectrum(bits: number): Float64Array {
  // Start from the cost by distance, and transform one bit after another: a set bit takes differences, a clear one sums.
  return Float64Array.from({ length: bits }, (_, setBits) => {
    const costs = Array.from({ length: bits }, (_, distance) => Math.min(distance, bits - distance));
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

function indexOfLeast(values: Float64Array): number {
  let least = 0;
  for (let index = 1; index < values.length; index++) if (values[index] < values[least]) least = index;
  return least;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
