import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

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
  test: { maxWorkers: '100%', include: ['test/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
});
