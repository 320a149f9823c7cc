import * as draw from 'gridwright/draw';
import * as enemy from 'gridwright/enemy';
import type { Program, RunOptions } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';
import type { Rows } from '../state/rows.js';

export interface Question {
  readonly program: Program;
  readonly given?: Rows;
}

interface Board {
  readonly rows: Rows;
  readonly wrap: boolean;
  readonly heat: boolean;
}

type Input<Generate extends (options: never) => unknown> = Parameters<Generate>[0];

/** All that the page asks of a worker. Each task's result type is that of the library call it makes. */
export const TASKS = {
  solve: ({ program, given }: Question, run: RunOptions) => logic.solve(program, { given, ...run }),
  count: ({ program, given }: Question, run: RunOptions) => logic.count(program, { given, ...run }),
  forced: ({ program, given }: Question, run: RunOptions) => logic.forced(program, { given, ...run }),
  explain: ({ program, given }: Question, run: RunOptions) => logic.explain(program, { given, ...run }),
  hint: ({ program, given }: Question, run: RunOptions) => logic.hint(program, { given, ...run }),
  check: ({ program, given }: Required<Question>, run: RunOptions) => logic.check(program, given, run),
  laterSolution,
  compile: ({ source, fill }: { source: string; fill: boolean }) => {
    const notes: string[] = [];
    return { program: logic.compile(source, { fill, file: 'formula', onNote: (note) => notes.push(note) }), notes };
  },
  generate: (options: Input<typeof logic.generate>, run: RunOptions) => logic.generate({ ...options, ...run }),

  toggleSolve: (rows: Rows) => toggle.solve(rows),
  toggleHint: (rows: Rows) => toggle.hint(rows),
  toggleBest: (rows: Rows, run: RunOptions) => toggle.best(rows, run),

  enemySolve: ({ rows, wrap, heat }: Board) => ({
    ...enemy.solve(rows, { wrap }),
    distances: heat ? flatten(enemy.field(rows, { wrap }).distances) : undefined,
  }),

  svg: (picture: draw.Picture) => draw.toSvg(picture),
  png: (picture: draw.Picture) => draw.toPng(picture),
};

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type OutputOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Solution number `index`, where `first` is number 0 and the others follow in the order that `list` gives them. */
async function laterSolution(
  { program, given, first, index }: Question & { readonly first: Rows; readonly index: number },
  run: RunOptions,
): Promise<logic.SolveResult> {
  let seen = 0;
  for await (const item of logic.list(program, { given, ...run })) {
    if (item.status !== 'solved') return item;
    if (item.colors.some((row, at) => row !== first[at]) && ++seen === index) return item;
  }
  return { status: 'unsolvable' };
}

/** One typed array crosses to the page far faster than an array for each row. */
function flatten(rows: readonly (readonly (number | null)[])[]): Int32Array {
  const flat = new Int32Array(rows.length * rows[0].length);
  let at = 0;
  for (const row of rows) for (const distance of row) flat[at++] = distance ?? -1;
  return flat;
}
