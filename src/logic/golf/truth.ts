// The truth tables of a few tiles, by simulation.

import { type Size, stepFrom } from '../../grid/grid.js';
import { ENTITIES, IS_OR, NEGATES } from '../entities.js';

/** Bit `r` is the value in row `r`, where variable `v` has bit `v` of `r`. The bits past the last row mean nothing. */
export type Truth = bigint;

/** What a tile computes, and a bit for each variable from which a path leads to it. */
export interface Computed {
  readonly truth: Truth;
  readonly support: number;
}

export function variableTruth(variable: number, count: number): Truth {
  const half = 1n << BigInt(variable);
  return (BigInt.asUintN(2 ** count, -1n) / ((1n << half) + 1n)) << half;
}

export function tilesRead(size: Size, tile: number, entity: number): number[] {
  return ENTITIES[entity].reads.map(({ rows, cols }) => stepFrom(size, tile, rows, cols));
}

/** Computes each of some entities from the tiles of the variables. Those on a loop, or behind one, are left out. */
export function computeTiles(
  size: Size,
  entities: ReadonlyMap<number, number>,
  variables: readonly number[],
): Map<number, Computed> {
  const known = new Map(
    variables.map((tile, at) => [tile, { truth: variableTruth(at, variables.length), support: 1 << at }]),
  );
  for (let before = -1; before < known.size; ) {
    before = known.size;
    for (const [tile, entity] of entities) {
      if (known.has(tile)) continue;
      const reads = tilesRead(size, tile, entity);
      const [first, second] = [known.get(reads[0]), known.get(reads[reads.length - 1])];
      if (!first || !second) continue;
      const joined = IS_OR[entity] ? first.truth | second.truth : first.truth & second.truth;
      known.set(tile, { truth: NEGATES[entity] ? ~joined : joined, support: first.support | second.support });
    }
  }
  return known;
}
