import type { Budget } from '../../grid/budget.js';
import type { Formula } from './formula.js';

/** An incremental SAT solver, on the literals of `Formula`. Any method may throw `GaveUp`. */
export interface Engine {
  addClause(literals: readonly number[]): void;
  addFormula(formula: Formula): Promise<void>;
  /** Has a search try this literal before its negation. */
  prefer(literal: number): void;
  /** Whether the clauses have a solution in which the assumed literals are true. */
  solve(assumptions?: Iterable<number>): Promise<boolean>;
  /** One slice of the search of `solve`, with no assumptions. Gives nothing if that is not enough. */
  solveSlice(simplifyFirst: boolean): Promise<boolean | undefined>;
  /** After a solution was found: the value in it, 0 or 1. */
  value(variable: number): number;
  /** After none was found: whether the proof used this assumption. */
  usedInProof(assumption: number): boolean;
}

/** `plain` is bare clause learning. `full` also simplifies the formula as it goes, and varies its strategy. */
export type Tuning = 'plain' | 'full';

/** Lends a new solver to `work`, and frees it afterwards. The first call loads CaDiCaL. */
export async function withEngine<Result>(
  budget: Budget,
  work: (engine: Engine) => Promise<Result>,
  tuning?: Tuning,
): Promise<Result> {
  const engine = await openEngine(budget, tuning);
  try {
    return await work(engine);
  } finally {
    engine.close();
  }
}

export interface OpenEngine extends Engine {
  close(): void;
}

/** For a solver that outlives one call. Its owner must close it. */
export async function openEngine(budget: Budget, tuning: Tuning = 'full'): Promise<OpenEngine> {
  const { openCadical } = await import('./cadical.js');
  return openCadical(budget, tuning);
}
