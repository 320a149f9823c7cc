// `#cadical` for a user's bundler. They disagree on how a file beside a module is found, so the build makes this one
// self-contained module, with the WebAssembly in it and without the package's code for Node.

import { type CadicalModule, createModule as createFrom, type ModuleOptions } from 'cadical-wasm';
import bytes from 'cadical-wasm/cadical.wasm';

export { Cadical } from 'cadical-wasm';

let compiled: WebAssembly.Module | undefined;

export async function createModule(options: ModuleOptions): Promise<CadicalModule> {
  compiled ??= await WebAssembly.compile(bytes);
  const code = compiled;
  // Emscripten's hook has no way to fail, so a failure goes round it.
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void => {
      WebAssembly.instantiate(code, imports).then(done).catch(reject);
    };
    createFrom({ ...options, instantiateWasm }).then(resolve, reject);
  });
}
