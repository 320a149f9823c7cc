import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const source = (path: string): string => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

export default defineConfig({
  // Relative addresses let the page be served under any path.
  base: './',
  resolve: {
    alias: [
      { find: /^gridwright$/, replacement: source('index.ts') },
      { find: /^gridwright\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  worker: { format: 'es' },
  build: { outDir: '../dist/web', emptyOutDir: true, target: 'es2022', modulePreload: { polyfill: false } },
});
