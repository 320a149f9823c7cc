import type { Cadical, createModule, SolveOptions, SolverOptions } from 'cadical-wasm';
import { type Budget, GaveUp } from '../../grid/budget.js';
import type { OpenEngine, Tuning } from './engine.js';
import { dimacsLiteral, END_OF_CLAUSE, type Formula } from './formula.js';

type WasmModule = Awaited<ReturnType<typeof createModule>>;

/** A search runs in slices of so many conflicts. Slices of time would make its answer depend on the machine. */
const CONFLICTS_PER_SLICE = 10_000;
const CLAUSES_BETWEEN_PAUSES = 4096;
/** A WebAssembly heap never shrinks, so one that has grown past this is left to the garbage collector. */
const LARGEST_KEPT_HEAP = 64 * 1024 * 1024;

const OPTIONS: Readonly<Record<Tuning, SolverOptions>> = {
  // A lucky guess would answer a question under assumptions without a look at the preferred literals.
  full: { luckyassumptions: false },
  plain: {
    bumpreason: false,
    chrono: 0,
    eagersubsume: false,
    inprocessing: false,
    lucky: false,
    otfs: false,
    rephase: 0,
    shrink: 0,
    stabilizeonly: true,
    target: 0,
    walk: false,
  },
};

let shared: Promise<WasmModule> | undefined;
const crashed = new WeakSet<WasmModule>();

export async function openCadical(budget: Budget, tuning: Tuning): Promise<OpenEngine> {
  const { Cadical, createModule } = await import('cadical-wasm');
  shared ??= createModule({ print: ignore, printErr: ignore });
  try {
    return new CadicalEngine(await shared, Cadical, tuning, budget);
  } catch (error) {
    shared = undefined;
    throw error;
  }
}

function ignore(): void {}

class CadicalEngine implements OpenEngine {
  private readonly solver: Cadical;

  constructor(
    private readonly wasm: WasmModule,
    Solver: typeof Cadical,
    tuning: Tuning,
    private readonly budget: Budget,
  ) {
    this.solver = this.guard(() => new Solver(wasm, { quiet: true, ...OPTIONS[tuning] }));
    this.solver.setTerminate(() => budget.stopReason !== undefined);
  }

  addClause(literals: readonly number[]): void {
    this.guard(() => this.solver.addClause(literals.map(dimacsLiteral)));
  }

  async addFormula({ literals, clauseCount }: Formula): Promise<void> {
    for (let added = 0, at = 0; added < clauseCount; added++, at++) {
      const clause: number[] = [];
      while (literals[at] !== END_OF_CLAUSE) clause.push(literals[at++]);
      this.addClause(clause);
      if (added % CLAUSES_BETWEEN_PAUSES === 0 && this.budget.due)
        await this.budget.pause('loading clauses', added / clauseCount);
    }
  }

  prefer(literal: number): void {
    this.guard(() => this.solver.phase(dimacsLiteral(literal)));
  }

  async solve(assumed: Iterable<number> = []): Promise<boolean> {
    const assumptions = Array.from(assumed, dimacsLiteral);
    for (;;) {
      const satisfiable = await this.runSlice({ assumptions });
      if (satisfiable !== undefined) return satisfiable;
    }
  }

  solveSlice(simplifyFirst: boolean): Promise<boolean | undefined> {
    return this.runSlice({ preprocessing: Number(simplifyFirst) });
  }

  private async runSlice(options: SolveOptions): Promise<boolean | undefined> {
    if (this.budget.due) await this.budget.pause('searching');
    const status = this.guard(() => this.solver.solve({ ...options, conflicts: CONFLICTS_PER_SLICE }));
    if (status !== 'unknown') return status === 'satisfiable';
    this.budget.throwIfStopped();
    return undefined;
  }

  value(variable: number): number {
    return Number(this.guard(() => this.solver.value(variable)));
  }

  usedInProof(assumption: number): boolean {
    return this.guard(() => this.solver.failed(dimacsLiteral(assumption)));
  }

  close(): void {
    if (this.wasm.HEAP32.byteLength > LARGEST_KEPT_HEAP) shared = undefined;
    if (!crashed.has(this.wasm)) this.solver.dispose();
  }

  /** CaDiCaL aborts when its heap can't grow. That ruins the module for all its solvers; later ones get a new one. */
  private guard<Result>(call: () => Result): Result {
    if (crashed.has(this.wasm)) throw new GaveUp('memory');
    try {
      return call();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      crashed.add(this.wasm);
      shared = undefined;
      throw new GaveUp('memory');
    }
  }
}
