import * as enemy from 'gridwright/enemy';
import type { RunOptions } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';
import type { Rows } from '../state/rows.js';
import type { LATE_TASKS } from './late-tasks.js';
import type { Question } from './question.js';

interface Board {
  readonly rows: Rows;
  readonly wrap: boolean;
  readonly heat: boolean;
}

/** What the page asks of a worker as soon as it opens. Each task's result type is that of the library call it makes. */
export const TASKS = {
  solve: ({ program, given }: Question, run: RunOptions) => logic.solve(program, { given, ...run }),
  count: ({ program, given }: Question, run: RunOptions) => logic.count(program, { given, ...run }),
  forced: ({ program, given }: Question, run: RunOptions) => logic.forced(program, { given, ...run }),

  toggleSolve: (rows: Rows) => toggle.solve(rows),

  enemySolve: ({ rows, wrap, heat }: Board) => ({
    ...enemy.solve(rows, { wrap }),
    distances: heat ? flatten(enemy.field(rows, { wrap }).distances) : undefined,
  }),
};

type Tasks = typeof TASKS & typeof LATE_TASKS;
export type TaskName = keyof Tasks;
export type InputOf<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type OutputOf<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** One typed array crosses to the page far faster than an array for each row. */
function flatten(rows: readonly (readonly (number | null)[])[]): Int32Array {
  const flat = new Int32Array(rows.length * rows[0].length);
  let at = 0;
  for (const row of rows) for (const distance of row) flat[at++] = distance ?? -1;
  return flat;
}
