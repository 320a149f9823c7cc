// `#cadical` in Node. The CommonJS builds hold a copy of the package's JavaScript, which has no WebAssembly beside it.

import { createRequire } from 'node:module';
import { type CadicalModule, createModule as createFrom, type ModuleOptions } from 'cadical-wasm';

export { Cadical } from 'cadical-wasm';

export function createModule(options: ModuleOptions): Promise<CadicalModule> {
  return createFrom({
    ...options,
    locateFile: () => createRequire(import.meta.url).resolve('cadical-wasm/cadical.wasm'),
  });
}
