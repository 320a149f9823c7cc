// What the import `#png` is in Node. The encoder cannot pause, but a thread that runs it can be ended.

import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { encodePng as encodeHere, type Pixels } from '../draw/encode.js';
import type { Budget } from '../grid/budget.js';

/** So many bytes are encoded in a few tenths of a second, which is soon enough for any limit. */
const MOST_BYTES_HERE = 1 << 22;
const MS_BETWEEN_LOOKS = 20;

/** May take `pixels.data` away from the caller. Throws `GaveUp`. */
export async function encodePng(pixels: Pixels, budget: Budget): Promise<Uint8Array> {
  const worker = pixels.data.length > MOST_BYTES_HERE ? await startEncoder() : undefined;
  if (!worker) return encodeHere(pixels, budget);
  try {
    const encoded = once(worker, 'message');
    worker.postMessage(pixels, [pixels.data.buffer as ArrayBuffer]);
    for (;;) {
      const message = await Promise.race([encoded, new Promise<void>((wake) => setTimeout(wake, MS_BETWEEN_LOOKS))]);
      if (message) return message[0];
      await budget.pause('encoding');
    }
  } finally {
    void worker.terminate();
  }
}

/** Nothing, where a thread lacks the memory or a bundler has left its file behind. */
async function startEncoder(): Promise<Worker | undefined> {
  try {
    const { Worker } = await import('node:worker_threads');
    const worker = new Worker(new URL('./png-thread.js', import.meta.url), { execArgv: [] });
    await once(worker, 'message');
    return worker;
  } catch {
    return undefined;
  }
}
