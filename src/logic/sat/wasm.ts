import type { Cadical, CadicalModule } from 'cadical-wasm';
import { GaveUp } from '../../grid/budget.js';

export type { Cadical, CadicalModule, SolveOptions, SolverOptions } from 'cadical-wasm';

export interface CadicalLibrary {
  readonly Cadical: typeof Cadical;
  /** Makes a new, silent instance of the WebAssembly, with a heap of its own. Throws `GaveUp` if none fits. */
  createModule(): Promise<CadicalModule>;
}

/** `#cadical` is `cadical-wasm`, told where its WebAssembly is on this platform. */
export async function loadCadical(): Promise<CadicalLibrary> {
  const { Cadical, createModule } = await import('#cadical');
  return { Cadical, createModule: () => createModule({ print: ignore, printErr: ignore }).catch(giveUpIfOutOfMemory) };
}

function ignore(): void {}

/** Emscripten wraps the engine's error in one of its own, so only the text tells the cause. */
function giveUpIfOutOfMemory(error: unknown): never {
  throw /out of memory/i.test(String(error)) ? new GaveUp('memory') : error;
}
