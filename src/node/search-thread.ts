// The second thread of a long search. It reports after each slice, until it has an answer or is terminated.

import { parentPort, workerData } from 'node:worker_threads';
import { Budget, orUnknown } from '../grid/budget.js';
import { createBackend } from '../logic/sat/backend.js';
import { LocalLane } from '../logic/sat/lane.js';
import type { News } from '../logic/sat/no-threads.js';

const tell = (news: News): void => parentPort?.postMessage(news);

const budget = new Budget();
const lane = new LocalLane(workerData, createBackend(budget));

orUnknown(budget, async () => {
  while (!lane.standing.answer) {
    await lane.reach(lane.standing.slices + 1);
    tell(lane.standing);
  }
  return undefined;
}).then((gaveUp) => gaveUp && tell({ failed: 'memory' }));
