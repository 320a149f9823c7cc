import { GridwrightError, type RunOptions } from 'gridwright/logic';
import type { Failure, Reply, Request } from './protocol.js';
import type { InputOf, OutputOf, TaskName } from './tasks.js';

interface Job {
  readonly request: Request;
  readonly options: RunOptions;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** Enough for a count, a search for forced tiles and one more thing, so that a slow answer holds up no other. */
const MOST_WORKERS = 3;
/** A worker that has not stopped this long after being asked to is ended. */
const GRACE_MS = 250;

const waiting: Job[] = [];
const idle: Worker[] = [];
let busy = 0;

/** Runs a task in a worker. On an abort the promise is rejected at once, and the work stops soon after. */
export function run<Name extends TaskName>(
  task: Name,
  input: InputOf<Name>,
  options: RunOptions = {},
): Promise<OutputOf<Name>> {
  return new Promise((resolve, reject) => {
    options.signal?.addEventListener('abort', () => reject(options.signal?.reason));
    waiting.push({ request: { type: 'run', task, input, timeoutMs: options.timeoutMs }, options, resolve, reject });
    dispatch();
  });
}

function dispatch(): void {
  while (busy < MOST_WORKERS) {
    const job = waiting.shift();
    if (!job) return;
    if (job.options.signal?.aborted) continue;
    start(job, idle.pop() ?? new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  }
}

function start(job: Job, worker: Worker): void {
  const { signal, onProgress } = job.options;
  const listening = new AbortController();
  let deadline: ReturnType<typeof setTimeout> | undefined;
  const release = (reusable: boolean): void => {
    listening.abort();
    clearTimeout(deadline);
    if (reusable) idle.push(worker);
    else worker.terminate();
    busy--;
    dispatch();
  };
  const onMessage = ({ data: reply }: MessageEvent<Reply>): void => {
    if (reply.type === 'progress') onProgress?.(reply.progress);
    else if (reply.type === 'done') job.resolve(reply.output);
    else job.reject(errorOf(reply.failure));
    if (reply.type !== 'progress') release(true);
  };
  const onError = (): void => {
    job.reject(new Error('the solver could not be loaded, or ran out of memory'));
    release(false);
  };
  const onAbort = (): void => {
    worker.postMessage({ type: 'abort' } satisfies Request);
    deadline = setTimeout(() => release(false), GRACE_MS);
  };
  worker.addEventListener('message', onMessage, { signal: listening.signal });
  worker.addEventListener('error', onError, { signal: listening.signal });
  signal?.addEventListener('abort', onAbort, { signal: listening.signal });
  busy++;
  worker.postMessage(job.request);
}

function errorOf({ message, code, excerpt }: Failure): Error {
  return code ? new GridwrightError(code, message, { excerpt }) : new Error(message);
}
