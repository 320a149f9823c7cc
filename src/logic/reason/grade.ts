import { DIFFICULTIES, type Difficulty } from './difficulty.js';
import { allTiles, type Prober } from './prober.js';

/** Where reasoning from a blank grid ends, and the hardest step on the way. */
export interface Grade {
  readonly outcome: 'unique' | 'unsolvable';
  readonly difficulty: Difficulty;
}

/** Grades the prober's program, which also proves the outcome. There is no grade if a tile stays open. */
export async function grade(prober: Prober): Promise<Grade | undefined> {
  const { deducer } = prober;
  const scope = { tiles: allTiles(deducer), workLimit: Infinity };
  deducer.undoTo(0);
  for (const difficulty of DIFFICULTIES) {
    if (!(await prober.exhaust(scope, difficulty))) return { outcome: 'unsolvable', difficulty };
    if (deducer.length === deducer.colors.length) return { outcome: 'unique', difficulty };
  }
  return undefined;
}
