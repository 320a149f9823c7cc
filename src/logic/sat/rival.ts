import type { Formula } from './formula.js';

/** How a search in slices has ended: with a value for each variable, or with the proof that there are none. */
export type Verdict = Uint8Array | 'unsatisfiable';

/** How far a search has got. */
export interface Standing {
  readonly slices: number;
  readonly verdict?: Verdict;
}

/** A search with the plain tuning that runs on another thread. */
export interface Rival {
  readonly standing: Standing;
  stop(): void;
}

export type RivalStarter = (formula: Formula) => Promise<Rival>;

export const NO_RIVAL: Rival = { standing: { slices: Infinity }, stop(): void {} };

let starter: RivalStarter = async () => NO_RIVAL;

/** Threads belong to the platform, so the library has none unless its host lends one. The command does. */
export function lendThread(start: RivalStarter): void {
  starter = start;
}

export function startRival(formula: Formula): Promise<Rival> {
  return starter(formula);
}
