import { badArgument, requireInteger } from '../../grid/arguments.js';
import type { Budget } from '../../grid/budget.js';
import type { Cnf, SatAnswer } from './cnf.js';
import type { Engine, EngineSource, Tuning } from './engine.js';
import type { ExternalSolver } from './external.js';

/** All SAT solving of one call, within that call's budget. Any method may throw `GaveUp`. */
export interface Backend extends EngineSource {
  /** Whether the whole core is to go to `decide`, and not only the pieces that local repair is stuck on. */
  readonly decidesAll: boolean;
  /**
   * Decides a formula, or gives nothing if so many slices of search are not enough. `guess` has a value for each
   * variable to start from, and is used up.
   */
  decide(cnf: Cnf, guess: Uint8Array, slices?: number): Promise<SatAnswer | undefined>;
}

export interface BackendOptions {
  /** With 2, a long search in Node uses a second thread. The answer is the same. By default 1. */
  readonly threads?: number;
  /** Another SAT solver to do the search. */
  readonly solver?: ExternalSolver;
}

/** `onOpen` is for a host that tunes its runtime to the work that is coming. */
export function createBackend(
  budget: Budget,
  { threads = 1, solver }: BackendOptions = {},
  onOpen?: (tuning: Tuning) => void,
): Backend {
  requireInteger('threads', threads, 1);
  if (solver !== undefined && typeof solver !== 'function') throw badArgument('solver', 'a function', solver);
  const engines: EngineSource = {
    budget,
    async open(tuning = 'full'): Promise<Engine> {
      onOpen?.(tuning);
      return (await import('./cadical.js')).openCadical(budget, tuning);
    },
  };
  return {
    budget,
    open: engines.open,
    decidesAll: solver !== undefined,
    decide: async (cnf, guess, slices = Infinity) =>
      solver
        ? (await import('./external.js')).askSolver(solver, cnf, guess, budget)
        : (await import('./portfolio.js')).searchPortfolio(cnf, guess, engines, { threads, slices }),
  };
}

/** Lends a new solver to `work`, and frees it afterwards. */
export async function withEngine<Result>(
  backend: Backend,
  work: (engine: Engine) => Promise<Result>,
  tuning?: Tuning,
): Promise<Result> {
  const engine = await backend.open(tuning);
  try {
    return await work(engine);
  } finally {
    engine.close();
  }
}
