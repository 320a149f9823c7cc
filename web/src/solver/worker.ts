import { GridwrightError, type Progress, type RunOptions } from 'gridwright/logic';
import { type Failure, NOT_LOADED, type Reply, type Request } from './protocol.js';
import type { OnInterim } from './question.js';
import { TASKS, type TaskName } from './tasks.js';

/** Browsers give such an error no type of its own, and each words it differently. */
const FAILED_DOWNLOAD = /fetch|import|network|load failed|wasm|webassembly/i;

let running: AbortController | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function failureOf(error: unknown): Failure {
  if (error instanceof GridwrightError) {
    const { message, code, excerpt, place } = error;
    return { message, code, excerpt, place };
  }
  const message = error instanceof Error ? error.message : String(error);
  return { message: FAILED_DOWNLOAD.test(message) ? NOT_LOADED : message };
}

async function taskOf(name: TaskName): Promise<(input: never, run: RunOptions, onInterim: OnInterim) => unknown> {
  return name in TASKS
    ? TASKS[name as keyof typeof TASKS]
    : (await import('./late-tasks.js')).LATE_TASKS[name as never];
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  if (request.type === 'abort') return running?.abort();
  running = new AbortController();
  const onProgress = (progress: Progress): void => reply({ type: 'progress', progress });
  const onInterim = (interim: unknown): void => reply({ type: 'interim', interim });
  const run = { signal: running.signal, timeoutMs: request.timeoutMs, onProgress };
  try {
    reply({ type: 'done', output: await (await taskOf(request.task))(request.input as never, run, onInterim) });
  } catch (error) {
    reply({ type: 'failed', failure: failureOf(error) });
  }
});
