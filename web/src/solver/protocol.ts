import type { GridwrightError, Progress } from 'gridwright/logic';
import type { TaskName } from './tasks.js';

export const NOT_LOADED = 'The solver could not be loaded. Check the connection, and try again.';

export type Request =
  | { readonly type: 'run'; readonly task: TaskName; readonly input: unknown; readonly timeoutMs?: number }
  | { readonly type: 'abort' };

/** An error does not survive the crossing, so its parts are sent. */
export interface Failure {
  readonly message: string;
  readonly code?: GridwrightError['code'];
  readonly excerpt?: string;
  readonly place?: GridwrightError['place'];
}

export type Reply =
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'interim'; readonly interim: unknown }
  | { readonly type: 'done'; readonly output: unknown }
  | { readonly type: 'failed'; readonly failure: Failure };
