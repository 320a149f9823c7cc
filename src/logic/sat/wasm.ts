import type { Cadical, CadicalModule } from 'cadical-wasm';

export type { Cadical, CadicalModule, SolveOptions, SolverOptions } from 'cadical-wasm';

export interface CadicalLibrary {
  readonly Cadical: typeof Cadical;
  /** Makes a new, silent instance of the WebAssembly, with a heap of its own. */
  createModule(): Promise<CadicalModule>;
}

export async function loadCadical(): Promise<CadicalLibrary> {
  const { Cadical, createModule } = await import('cadical-wasm');
  return { Cadical, createModule: () => createModule({ print: ignore, printErr: ignore }) };
}

function ignore(): void {}
