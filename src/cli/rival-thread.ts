// The second thread of a long search. It reports after each slice, until it has a verdict or is terminated.

import { parentPort, workerData } from 'node:worker_threads';
import { Budget } from '../grid/budget.js';
import { withEngine } from '../logic/sat/engine.js';
import type { Formula } from '../logic/sat/formula.js';
import type { Standing } from '../logic/sat/rival.js';
import { nextSlice } from '../logic/sat/search.js';

const formula: Formula = workerData;

withEngine(
  new Budget(),
  async (engine) => {
    await engine.addFormula(formula);
    for (let standing: Standing = { slices: 0 }; !standing.verdict; ) {
      standing = { slices: standing.slices + 1, verdict: await nextSlice(engine, formula, standing.slices === 0) };
      parentPort?.postMessage(standing);
    }
  },
  'plain',
);
