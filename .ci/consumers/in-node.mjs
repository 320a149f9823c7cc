// The program by `import` and by `require`, in one process.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import * as imported from 'gridwright';
import * as esm from './program.mjs';

const require = createRequire(import.meta.url);
const required = require('gridwright');

for (const program of [esm, require('./program.cjs')]) {
  await program.useWithoutEngine();
  await program.useEngine();
  // The second thread's first report shows that it was found and can search.
  const reported = new AbortController();
  process.once('worker', (worker) => worker.once('message', (news) => reported.abort(news)));
  await program.searchOnTwoThreads(reported.signal);
  assert.equal(reported.signal.reason?.slices, 1);
}

for (const path of ['', '/logic', '/toggle', '/enemy', '/draw'].map((subpath) => `gridwright${subpath}`))
  assert.deepEqual(Object.keys(require(path)).sort(), Object.keys(await import(path)));

assert.throws(() => required.findSolution('?'), imported.GridwrightError);
assert.throws(() => imported.findSolution('?'), required.GridwrightError);
assert.ok(!(new Error() instanceof imported.GridwrightError));
