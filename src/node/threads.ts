// What the import `#threads` is in Node.

import { Worker } from 'node:worker_threads';
import type { Assignment } from '../logic/sat/lane.js';
import type { News } from '../logic/sat/no-threads.js';

const LACK_OF_MEMORY = ['ERR_WORKER_OUT_OF_MEMORY', 'ERR_WORKER_INIT_FAILED'];

export function startThread(assignment: Assignment, onNews: (news: News) => void): (() => void) | undefined {
  // The host's own flags, such as --input-type or --eval, are not meant for this thread.
  const worker = new Worker(new URL('./search-thread.js', import.meta.url), { workerData: assignment, execArgv: [] });
  worker.on('message', onNews);
  worker.on('error', (error: NodeJS.ErrnoException) => {
    onNews({ failed: LACK_OF_MEMORY.includes(error.code ?? '') ? 'memory' : error });
  });
  return () => void worker.terminate();
}
