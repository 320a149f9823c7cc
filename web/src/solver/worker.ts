import { GridwrightError, type Progress } from 'gridwright/logic';
import type { Failure, Reply, Request } from './protocol.js';
import { TASKS } from './tasks.js';

let running: AbortController | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function failureOf(error: unknown): Failure {
  if (error instanceof GridwrightError) return { message: error.message, code: error.code, excerpt: error.excerpt };
  return { message: error instanceof Error ? error.message : String(error) };
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  if (request.type === 'abort') return running?.abort();
  running = new AbortController();
  const onProgress = (progress: Progress): void => reply({ type: 'progress', progress });
  const run = { signal: running.signal, timeoutMs: request.timeoutMs, onProgress };
  try {
    reply({ type: 'done', output: await TASKS[request.task](request.input as never, run) });
  } catch (error) {
    reply({ type: 'failed', failure: failureOf(error) });
  }
});
