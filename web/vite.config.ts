import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const pathOf = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const BUNDLED = ['preact', 'cadical-wasm', 'fast-png', 'fflate', 'iobuffer'];

/** Ships the licence of each bundled package. Vite's own option for this misses those that only the worker uses. */
const licenses: Plugin = {
  name: 'licenses',
  generateBundle(): void {
    const texts = BUNDLED.map((name) => `# ${name}\n\n${readFileSync(pathOf(`node_modules/${name}/LICENSE`), 'utf8')}`);
    this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: texts.join('\n\n') });
  },
};

/** The SAT engine imports node:module, but only where it finds itself in Node. */
const rolldownOptions = { external: ['node:module'] };

export default defineConfig({
  // Relative addresses let the page be served under any path.
  base: './',
  plugins: [licenses],
  resolve: {
    alias: [
      { find: /^gridwright$/, replacement: pathOf('src/index.ts') },
      { find: /^gridwright\/(\w+)$/, replacement: pathOf('src/$1/index.ts') },
    ],
  },
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    target: 'es2022',
    modulePreload: { polyfill: false },
    rolldownOptions,
  },
});
