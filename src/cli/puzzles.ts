// Every verb of the command. Its code is loaded only when it runs.

import { Option } from 'commander';
import { givenFlags, imageFlags, nonEmpty, wholeNumber, wrapFlag } from './flags.js';
import { enemyHelp, logicHelp, toggleHelp } from './help.js';
import type { Maker, Verb } from './task.js';

export interface VerbSpec {
  readonly summary: string;
  /** What it reads: by default a puzzle. */
  readonly reads?: 'puzzle and answer' | 'formula';
  readonly flags?: () => Option[];
  readonly load: () => Promise<Verb>;
}

export interface GeneratorSpec {
  readonly flags: () => Option[];
  readonly load: () => Promise<Maker>;
}

export interface PuzzleSpec {
  readonly summary: string;
  readonly help: () => string;
  readonly verbs: Readonly<Record<string, VerbSpec>>;
  readonly generator: GeneratorSpec;
}

const LOGIC: PuzzleSpec = {
  summary: 'Grid logic: colour a wrapping grid of wires and gates',
  help: logicHelp,
  verbs: {
    solve: {
      summary: 'find a colouring that keeps every rule',
      flags: () => [
        ...givenFlags(),
        new Option('--solver <program>', 'leave the search to another SAT solver').argParser(nonEmpty),
        new Option('--solver-arg <argument>', 'an argument for that solver; may be repeated').argParser(
          (argument, earlier: string[] = []) => [...earlier, argument],
        ),
      ],
      load: async () => (await import('./verbs/logic/solve.js')).solve,
    },
    check: {
      summary: 'check a colouring, or whether a partial one can be completed',
      reads: 'puzzle and answer',
      flags: givenFlags,
      load: async () => (await import('./verbs/logic/check.js')).check,
    },
    count: {
      summary: 'count the solutions exactly',
      flags: givenFlags,
      load: async () => (await import('./verbs/logic/count.js')).count,
    },
    list: {
      summary: 'print every solution',
      flags: () => [...givenFlags(), new Option('--limit <n>', 'stop after so many').argParser(wholeNumber(1))],
      load: async () => (await import('./verbs/logic/list.js')).list,
    },
    forced: {
      summary: 'find the tiles that have one colour in all solutions',
      flags: givenFlags,
      load: async () => (await import('./verbs/logic/forced.js')).forced,
    },
    explain: {
      summary: 'show why there is no solution',
      flags: givenFlags,
      load: async () => (await import('./verbs/logic/explain.js')).explain,
    },
    hint: {
      summary: 'give the easiest next tile of a partial colouring, or its mistake',
      flags: givenFlags,
      load: async () => (await import('./verbs/logic/hint.js')).hint,
    },
    compile: {
      summary: 'turn a formula or DIMACS CNF into a program',
      reads: 'formula',
      flags: () => [new Option('--fill', 'tie down spare tiles, so that the numbers of solutions match')],
      load: async () => (await import('./verbs/logic/compile.js')).compile,
    },
    export: {
      summary: 'write a program as DIMACS CNF',
      flags: () => [...givenFlags(), new Option('--reduced', 'only what is left to search')],
      load: async () => (await import('./verbs/logic/export.js')).exportDimacs,
    },
    render: {
      summary: 'draw a program as SVG or PNG',
      flags: () => [...imageFlags(['solution', 'forced', 'conflict']), ...givenFlags()],
      load: async () => (await import('./verbs/logic/render.js')).render,
    },
  },
  generator: {
    flags: () => [
      new Option('--unique', 'with exactly one solution').conflicts('unsolvable'),
      new Option('--unsolvable', 'with no solution'),
      new Option('--difficulty <level>', 'the reasoning that it takes').choices(['easy', 'medium', 'hard']),
    ],
    load: async () => (await import('./verbs/logic/generate.js')).generate,
  },
};

const toggleVerbs = (): Promise<typeof import('./verbs/toggle.js')> => import('./verbs/toggle.js');

const TOGGLE: PuzzleSpec = {
  summary: 'toggling grid: invert rows and columns until all cells are 1',
  help: toggleHelp,
  verbs: {
    solve: {
      summary: 'find the shortest moves',
      flags: () => [new Option('--steps', 'show the grid after each move')],
      load: async () => (await toggleVerbs()).solve,
    },
    check: {
      summary: 'check a list of moves',
      reads: 'puzzle and answer',
      load: async () => (await toggleVerbs()).check,
    },
    best: { summary: 'find the moves that leave the fewest zeros', load: async () => (await toggleVerbs()).best },
    hint: { summary: 'give the next move of a shortest solution', load: async () => (await toggleVerbs()).hint },
    render: {
      summary: 'draw a grid as SVG or PNG',
      flags: () => imageFlags(['solution', 'best']),
      load: async () => (await toggleVerbs()).render,
    },
  },
  generator: {
    flags: () => [
      new Option('--length <n>', 'the length of the shortest solution').argParser(wholeNumber(0)),
      new Option('--unsolvable', 'with no solution'),
    ],
    load: async () => (await toggleVerbs()).generate,
  },
};

const enemyVerbs = (): Promise<typeof import('./verbs/enemy.js')> => import('./verbs/enemy.js');

const ENEMY: PuzzleSpec = {
  summary: 'closest enemy: the nearest enemy on a board that wraps',
  help: enemyHelp,
  verbs: {
    solve: {
      summary: 'find the nearest enemy, its distance and a path to it',
      flags: () => [wrapFlag()],
      load: async () => (await enemyVerbs()).solve,
    },
    check: {
      summary: 'check a distance',
      reads: 'puzzle and answer',
      flags: () => [wrapFlag()],
      load: async () => (await enemyVerbs()).check,
    },
    field: {
      summary: 'give the distance to the nearest enemy from every cell',
      flags: () => [wrapFlag()],
      load: async () => (await enemyVerbs()).field,
    },
    render: {
      summary: 'draw a board as SVG or PNG',
      flags: () => [...imageFlags(['path', 'field']), wrapFlag()],
      load: async () => (await enemyVerbs()).render,
    },
  },
  generator: {
    flags: () => [
      new Option('--enemies <n>', 'how many enemies there are').argParser(wholeNumber(0)),
      new Option('--distance <n>', 'how far the nearest one is').argParser(wholeNumber(0)),
      wrapFlag(),
    ],
    load: async () => (await enemyVerbs()).generate,
  },
};

export const PUZZLES: Readonly<Record<string, PuzzleSpec>> = { logic: LOGIC, toggle: TOGGLE, enemy: ENEMY };
