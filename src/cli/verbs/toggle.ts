import { Option } from 'commander';
import type { Picture } from '../../draw/picture.js';
import type { ToggleOverlay } from '../../draw/toggle.js';
import { Budget } from '../../grid/budget.js';
import type { Witness } from '../../grid/error.js';
import type { Grid, Size } from '../../grid/grid.js';
import { capitalized, counted } from '../../grid/prose.js';
import { rowsOf } from '../../grid/write.js';
import { readMoves } from '../../toggle/answer.js';
import { bestFor, spellBest } from '../../toggle/best.js';
import { checkMoves } from '../../toggle/check.js';
import { recipeFor, recordOf, type ToggleRequest } from '../../toggle/generate.js';
import { hintFor } from '../../toggle/hint.js';
import { applyFlips, flipsOf, gridsAfter, lineOf, toArray } from '../../toggle/moves.js';
import { describeWitness, solveGrid, spellSolution } from '../../toggle/solve.js';
import { parse, SYMBOLS } from '../../toggle/syntax.js';
import { wholeNumber } from '../flags.js';
import { numbersField, rowsField } from '../io/json.js';
import { note } from '../io/messages.js';
import type { Output } from '../io/output.js';
import { answerFile, puzzleVerb } from '../puzzle-verb.js';
import { type GenerateFlags, seriesVerb } from '../run-generator.js';
import type { Outcome, Report } from '../task.js';
import { generatedReport } from './generated.js';
import { type ImageFlags, imageFlags, imageReport } from './image.js';
import { CELLS_PER_PIECE, type JsonPiece, longReport } from './long-output.js';
import { comment, show, writeNumbers } from './screen.js';
import { verdictReport } from './verdict.js';

/** A few lines' worth. */
const MOVES_IN_TERMINAL = 200;
/** A verb ends within a second of its time limit. Most of that can go to drawing what a search has found. */
const GRACE_MS = 900;

async function pictureOf(grid: Grid, overlay: ToggleOverlay = {}): Promise<Picture> {
  return (await import('../../draw/toggle.js')).toggle(grid, overlay);
}

export const solve = puzzleVerb<{ readonly steps?: boolean }>(
  { flags: [new Option('--steps', 'show the grid after each move')] },
  ({ grid: input, flags, budget }) => {
    const grid = input.read(parse);
    const result = solveGrid(grid);
    if (result.status === 'unsolvable') return unsolvableReport(grid, result.witness);
    const { moves } = result;
    const terminal = async (out: Output): Promise<void> => {
      const words = moves.length === 0 ? 'Solved already: no moves are needed.' : `Solved in ${describeMoves(moves)}`;
      await show(out, await pictureOf(grid, { moves: toArray(moves) }), [words]);
      for (const { after, move, title } of flags.steps ? titledSteps(grid, moves) : []) {
        budget.checkIn('writing');
        out.line('');
        await show(out, await pictureOf(after, { moves: [move], title }));
      }
    };
    const text = (): Iterable<string> => solutionAsText(grid, moves, flags.steps);
    if (!flags.steps && moves.length <= CELLS_PER_PIECE) {
      const json = () => spellSolution(result, toArray);
      return { outcome: 'done', json, text: (out) => writeMoves(out, moves), terminal };
    }
    const json = (): Iterable<JsonPiece> => solutionAsJson(grid, moves, flags.steps);
    return longReport({ name: 'moves', json, tail: { status: result.status }, text, terminal }, budget);
  },
);

function* titledSteps(grid: Grid, moves: Int32Array): Generator<{ after: Grid; move: number; title: string }> {
  let made = 0;
  for (const after of gridsAfter(grid, moves)) {
    const move = moves[made++];
    const { line, index } = lineOf(grid, move);
    yield { after, move, title: `After move ${move} (${line} ${index}):` };
  }
}

/** The rows of a grid, a few at a time. */
function* bandsOf({ width, height, cells }: Grid): Generator<string[]> {
  for (let top = 0, rows = Math.ceil(CELLS_PER_PIECE / width); top < height; top += rows) {
    const band = cells.subarray(top * width, (top + rows) * width);
    yield rowsOf({ width, height: band.length / width, cells: band }, SYMBOLS);
  }
}

function* piecesOf(moves: Int32Array, separator: string): Generator<string> {
  for (let from = 0; from < moves.length; from += CELLS_PER_PIECE) {
    yield (from > 0 ? separator : '') + moves.subarray(from, from + CELLS_PER_PIECE).join(separator);
  }
}

function* solutionAsText(grid: Grid, moves: Int32Array, withSteps?: boolean): Generator<string> {
  yield* piecesOf(moves, ' ');
  yield '\n';
  for (const { after, title } of withSteps ? titledSteps(grid, moves) : []) {
    yield `# \n# ${title}\n`;
    for (const rows of bandsOf(after)) yield `# ${rows.join('\n# ')}\n`;
  }
}

/** The value of `moves`, and then the member `steps`. */
function* solutionAsJson(grid: Grid, moves: Int32Array, withSteps?: boolean): Generator<JsonPiece> {
  yield ['[', ']'];
  for (const text of piecesOf(moves, ',')) yield [text, ']'];
  if (!withSteps) return yield [']', ''];
  yield ['],"steps":[', ']'];
  let before = '[';
  for (const after of gridsAfter(grid, moves)) {
    for (const rows of bandsOf(after)) {
      yield [`${before}"${rows.join('","')}"`, ']]'];
      before = ',';
    }
    before = '],[';
  }
  yield [moves.length > 0 ? ']]' : ']', ''];
}

function unsolvableReport(grid: Grid, witness: Witness): Report {
  const words = `No solution: ${describeWitness(witness)}.`;
  return {
    outcome: 'unsolvable',
    json: () => ({ status: 'unsolvable', witness }),
    text: (out) => out.line(`unsolvable\n# ${words}`),
    terminal: async (out) =>
      show(out, await pictureOf(grid, { witness }), [words, '"gridwright toggle best" gets as close as can be.']),
  };
}

function writeMoves(out: Output, moves: Int32Array): void {
  writeNumbers(out, moves);
  out.line('');
}

function describeMoves(moves: Int32Array): string {
  const more = moves.length > MOVES_IN_TERMINAL ? ' … (--json or a pipe gets them all)' : '';
  return `${counted(moves.length, 'move')}${moves.length > 0 ? ': ' : '.'}${moves.subarray(0, MOVES_IN_TERMINAL).join(' ')}${more}`;
}

export const check = puzzleVerb({ second: answerFile() }, (task) => {
  const grid = task.grid.read(parse);
  const verdict = checkMoves(
    grid,
    task.second.read((content, options) => readMoves(content, grid, options)),
  );
  return verdictReport(verdict, verdict.valid && !verdict.shortest ? ['  a shorter solution exists'] : []);
});

export const best = puzzleVerb({}, async (task) => {
  const grid = task.grid.read(parse);
  const result = await bestFor(grid, task.budget, task.flags.timeout !== undefined);
  const { moves, zeros, optimal } = result;
  const words = `${counted(zeros, 'zero')} left: ${optimal ? 'no moves leave fewer' : 'the best found, not proved to be the least'}.`;
  return {
    outcome: 'done',
    json: () => ({ ...spellBest(result, numbersField) }),
    text(out: Output): void {
      writeMoves(out, moves);
      comment(out, [words]);
    },
    async terminal(out: Output): Promise<void> {
      const picture = await pictureOf(applyFlips(grid, flipsOf(grid, moves)), { moves: toArray(moves) });
      await show(out, picture, [`After ${describeMoves(moves)}`, words]);
    },
  };
});

export const hint = puzzleVerb({}, (task) => {
  const grid = task.grid.read(parse);
  const result = hintFor(grid);
  const json = (): Record<string, unknown> => ({ ...result });
  if (result.status === 'unsolvable') return { ...unsolvableReport(grid, result.witness), json };
  const words = `${capitalized(result.message)}.`;
  const moves = result.status === 'hint' ? [result.move] : [];
  return {
    outcome: 'done',
    json,
    text: (out) => out.line(`${moves.join('')}\n# ${words}`),
    terminal: async (out) => show(out, await pictureOf(grid, { moves }), [words]),
  };
});

export const render = puzzleVerb<ImageFlags>(
  { flags: imageFlags(['solution', 'best']) },
  async ({ grid: input, flags, budget }) => {
    const grid = input.read(parse);
    const draw = async (overlay: ToggleOverlay, outcome?: Outcome, limit = budget): Promise<Report> =>
      imageReport(await pictureOf(grid, { ...overlay, title: flags.title }), flags, outcome, limit);
    if (flags.show === 'puzzle') return draw({});
    if (flags.show === 'best') {
      const { moves } = await bestFor(grid, budget, flags.timeout !== undefined);
      // The search takes all the time there is, and has a result even so.
      return draw({ moves: toArray(moves) }, 'done', budget.stopReason ? new Budget({ timeoutMs: GRACE_MS }) : budget);
    }
    const result = solveGrid(grid);
    return 'witness' in result
      ? draw({ witness: result.witness }, 'unsolvable')
      : draw({ moves: toArray(result.moves) });
  },
);

export const generate = seriesVerb({
  flags: [
    new Option('--length <n>', 'the length of the shortest solution').argParser(wholeNumber(0)),
    new Option('--unsolvable', 'with no solution'),
    new Option('--mixed', 'about half with no solution, and alike to look at'),
  ],
  recipeOf: ({ size, length, unsolvable, mixed }: Omit<ToggleRequest, keyof Size> & GenerateFlags) => {
    const recipe = recipeFor({ ...size, length, unsolvable, mixed });
    if (mixed && Math.min(size.width, size.height) === 2)
      note('counting neighbours tells whether a grid two cells across can be solved: mix grids of 3x3 or more');
    return recipe;
  },
  reportOf: (made) =>
    generatedReport(
      made.grid,
      SYMBOLS,
      () => ({ ...recordOf(made, rowsField, numbersField) }),
      () => pictureOf(made.grid),
    ),
});
