import { fstatSync } from 'node:fs';
import { GridwrightError } from '../../grid/error.js';

export const [STDIN, STDOUT, STDERR] = [0, 1, 2];

export function errorCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const FAULTS: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EISDIR: 'this is a folder, not a file',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of the path is not a folder',
  EROFS: 'the file system is read-only',
};

/** An error of the operating system, in plain words. */
export function describeFault(error: unknown): string {
  return FAULTS[errorCodeOf(error) ?? ''] ?? (error as Error).message;
}

export function fileError(file: string, action: 'read' | 'write', error: unknown): GridwrightError {
  if (error instanceof GridwrightError) return error;
  return new GridwrightError('file', `cannot ${action}: ${describeFault(error)}`, { place: { file } });
}

/** Setting up `process.stdout` and its like takes milliseconds, so they are asked only about a device. */
export function isTerminal(descriptor: number): boolean {
  try {
    if (process.platform !== 'win32' && !fstatSync(descriptor).isCharacterDevice()) return false;
  } catch {
    return false;
  }
  return (
    (descriptor === STDIN ? process.stdin : descriptor === STDOUT ? process.stdout : process.stderr).isTTY === true
  );
}

const RETRY_MS = 1;

/** Runs a read or a write as if its descriptor were blocking, which one that is inherited may not be. */
export function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCodeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const cleanups = new Set<() => void>();

/**
 * Runs `cleanup` if a signal ends the process before the returned function is called. At all other times there is no
 * handler, so that Ctrl-C ends even a search that is deep in WebAssembly at once.
 */
export function onInterrupt(cleanup: () => void): () => void {
  if (cleanups.size === 0) for (const signal of ENDING_SIGNALS) process.on(signal, cleanUpAndDie);
  cleanups.add(cleanup);
  return () => {
    cleanups.delete(cleanup);
    if (cleanups.size === 0) for (const signal of ENDING_SIGNALS) process.off(signal, cleanUpAndDie);
  };
}

function cleanUpAndDie(signal: NodeJS.Signals): void {
  for (const cleanup of cleanups) cleanup();
  process.off(signal, cleanUpAndDie);
  process.kill(process.pid, signal);
}
