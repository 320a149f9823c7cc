import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** One more than the cores, since a test of the page or the command spends much of its time waiting. */
const WORKERS = Math.min(availableParallelism(), 8) + 1;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^gridwright$/, replacement: source('index.ts') },
      { find: /^gridwright\/(\w+)$/, replacement: source('$1/index.ts') },
      // A thread can't run TypeScript, so it runs what was built.
      { find: '#threads', replacement: source('../dist/lib/node/threads.js') },
    ],
  },
  // The limit only catches a hang. Speed is the benchmark's business.
  test: { maxWorkers: WORKERS, include: ['test/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
});
