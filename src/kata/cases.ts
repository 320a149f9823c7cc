import type { Grid, Size } from '../grid/grid.js';
import type { Random } from '../grid/random.js';
import type { Kata } from './kata.js';

/** Up to this side, `Kata.allOf` is asked. Five is the least at which a wrapped way can be shorter, and not by one. */
const LONGEST_SMALL_SIDE = 5;
/** Up to this side, `Kata.allOf` leaves out no puzzle at all. */
const EXHAUSTED_SIDE = 3;
/** Around these, numbers get a second digit, and a row no longer fits an integer of 32, 53 or 64 bits. */
const TELLING_SIDES = [6, 11, 33, 65];
const RANDOM_CASES = 200;

/** The puzzles to try, from small to large, so that the first to fail is about the smallest. */
export function* puzzlesToTry(kata: Kata<unknown>, longestSide: number, random: Random): Generator<Grid> {
  const sizesOf = (sides: readonly number[]): Size[] =>
    sides
      .flatMap((height) => sides.map((width) => ({ width, height })))
      .filter((size) => kata.allows(size) && Math.max(size.width, size.height) <= longestSide)
      .sort((one, other) => one.width * one.height - other.width * other.height);

  for (const size of sizesOf(Array.from({ length: LONGEST_SMALL_SIDE }, (_, less) => less + 1)))
    yield* kata.allOf(size);

  const edgeSizes = sizesOf([...new Set([1, 2, ...TELLING_SIDES, longestSide])]);
  for (let done = 0; done < RANDOM_CASES && longestSide > EXHAUSTED_SIDE; done++) {
    const side = EXHAUSTED_SIDE + Math.ceil(((longestSide - EXHAUSTED_SIDE) * (done + 1)) / RANDOM_CASES);
    while (edgeSizes.length > 0 && edgeSizes[0].width * edgeSizes[0].height <= side * side) {
      yield* kata.edgeCasesOf(edgeSizes.shift() as Size);
    }
    // Wide and tall take turns, and every fifth is square.
    const other = 1 + random.below(side);
    const size = done % 2 === 0 ? { width: side, height: other } : { width: other, height: side };
    yield kata.draw(kata.allows(size) && done % 5 !== 4 ? size : { width: side, height: side }, random);
  }
}
