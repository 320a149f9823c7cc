import type { Cadical, createModule, SolverOptions } from 'cadical-wasm';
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
  full: {},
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
    const wasm = await shared;
    return new CadicalEngine(wasm, () => new Cadical(wasm, { quiet: true, ...OPTIONS[tuning] }), budget);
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
    create: () => Cadical,
    private readonly budget: Budget,
  ) {
    this.solver = this.guard(create);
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

  async solve(assumptions: Iterable<number> = []): Promise<boolean> {
    return (await this.solveWithin(Infinity, Array.from(assumptions, dimacsLiteral))) === true;
  }

  async solveWithin(conflicts: number, assumptions: number[] = []): Promise<boolean | undefined> {
    for (let spent = 0; spent < conflicts; spent += CONFLICTS_PER_SLICE) {
      if (this.budget.due) await this.budget.pause('searching');
      const status = this.guard(() => this.solver.solve({ assumptions, conflicts: CONFLICTS_PER_SLICE }));
      if (status !== 'unknown') return status === 'satisfiable';
      this.budget.throwIfStopped();
    }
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
