import { GridwrightError, type RunOptions } from 'gridwright/logic';
import { type Failure, NOT_LOADED, type Reply, type Request } from './protocol.js';
import type { OnInterim } from './question.js';
import type { InputOf, OutputOf, TaskName } from './tasks.js';

interface JobOptions extends RunOptions {
  readonly onInterim?: OnInterim;
}

interface Job {
  readonly request: Request;
  readonly options: JobOptions;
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
  options: JobOptions = {},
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
  const { signal, onProgress, onInterim } = job.options;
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
    else if (reply.type === 'interim') onInterim?.(reply.interim);
    else if (reply.type === 'done') {
      job.resolve(reply.output);
      release(true);
    } else {
      job.reject(errorOf(reply.failure));
      // A worker remembers a download that failed, and would never try it again.
      release(reply.failure.code !== undefined);
    }
  };
  const onError = (): void => {
    job.reject(new Error(NOT_LOADED));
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

function errorOf({ message, code, excerpt, place }: Failure): Error {
  // The message starts with its place already.
  return code ? Object.assign(new GridwrightError(code, message, { excerpt }), { place }) : new Error(message);
}
