import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Formula } from '../../logic/sat/formula.js';
import { NO_RIVAL, type Rival, type Standing } from '../../logic/sat/rival.js';

export function startRivalThread({ variableCount, clauseCount, literals }: Formula): Rival {
  const workerData: Formula = { variableCount, clauseCount, literals: literals.slice() };
  const worker = new Worker(join(__dirname, 'rival-thread.cjs'), { workerData });
  const rival = { standing: { slices: 0 } as Standing, stop: (): void => void worker.terminate() };
  worker.on('message', (standing: Standing) => {
    rival.standing = standing;
  });
  // A rival that runs out of memory just drops out.
  worker.on('error', () => {
    rival.standing = NO_RIVAL.standing;
  });
  return rival;
}
