// Writes the compiled grids, the pictures and the explanation in examples/ afresh. They are the snapshots of one test,
// so that what writes them and what checks them can't drift apart.

import { fileURLToPath } from 'node:url';
import { startVitest } from 'vitest/node';

const root = fileURLToPath(new URL('..', import.meta.url));
await startVitest('test', ['test/examples/derived.test.ts'], { root, update: true, watch: false });
