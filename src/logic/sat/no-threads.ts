// What the import `#threads` is outside Node.

import type { Assignment, Standing } from './lane.js';

/** What a search on another thread tells. It has `failed` if it lacks the memory, and else only for a bug. */
export type News = Standing | { readonly failed: 'memory' | Error };

/** Starts a search on another thread, and gives the means to stop it; or nothing, where there are no threads. */
export function startThread(_assignment: Assignment, _onNews: (news: News) => void): (() => void) | undefined {
  return undefined;
}
