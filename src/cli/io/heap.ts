import { GaveUp } from '../../grid/budget.js';

/** Of the heap's limit, V8 keeps three spaces of 16 MiB for young objects. */
const YOUNG_BYTES = 48 * 2 ** 20;
/** Node hardly starts with a limit below this. */
const SMALL_HEAP = 16 * 2 ** 20;
/** The work that comes before the next look needs some room, and so does saying that it gave up. */
const FULLEST_SHARE = 0.75;

/** Throws `GaveUp` while there is still the memory to do so. A full heap would end the process without a word. */
export function requireHeapRoom(): void {
  if (!hasHeapRoom(0)) throw new GaveUp('memory');
}

export function hasHeapRoom(bytes: number): boolean {
  // Asking V8 for its limit means loading a module, which a small heap isn't worth.
  if (process.memoryUsage().heapUsed + bytes < SMALL_HEAP) return true;
  const v8: typeof import('node:v8') = require('node:v8');
  const isFull = (): boolean => {
    const { used_heap_size, heap_size_limit } = v8.getHeapStatistics();
    return used_heap_size + bytes > FULLEST_SHARE * Math.max(heap_size_limit - YOUNG_BYTES, heap_size_limit / 4);
  };
  if (!isFull()) return true;
  // It may be garbage, such as that of the last record.
  v8.setFlagsFromString('--expose-gc');
  require('node:vm').runInNewContext('gc')();
  return !isFull();
}
