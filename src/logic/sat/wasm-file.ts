// `#cadical` in Node. The CommonJS builds hold a copy of the package's JavaScript, which has no WebAssembly beside it.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type CadicalModule, createModule as createFrom, type ModuleOptions } from 'cadical-wasm';

export { Cadical } from 'cadical-wasm';

let compiled: WebAssembly.Module | undefined;

/** Compiles without waiting. A Node that waits with nothing else to do first lets all its background work finish. */
export function createModule(options: ModuleOptions): Promise<CadicalModule> {
  const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void => {
    compiled ??= new WebAssembly.Module(
      readFileSync(createRequire(import.meta.url).resolve('cadical-wasm/cadical.wasm')),
    );
    done(new WebAssembly.Instance(compiled, imports));
  };
  return createFrom({ ...options, instantiateWasm });
}
