import { Option } from 'commander';
import type { Picture } from '../../draw/picture.js';
import type { ToggleOverlay } from '../../draw/toggle.js';
import type { Witness } from '../../grid/error.js';
import type { Grid } from '../../grid/grid.js';
import { capitalized, counted } from '../../grid/prose.js';
import { rowsOf } from '../../grid/write.js';
import { readMoves } from '../../toggle/answer.js';
import { bestFor } from '../../toggle/best.js';
import { checkMoves } from '../../toggle/check.js';
import { generateGrid } from '../../toggle/generate.js';
import { hintFor } from '../../toggle/hint.js';
import { applyFlips, flipsOf, lineOf, stepsOf, toArray } from '../../toggle/moves.js';
import { describeWitness, solveGrid } from '../../toggle/solve.js';
import { parse, SYMBOLS } from '../../toggle/syntax.js';
import { wholeNumber } from '../flags.js';
import { type JsonWriter, numbersField, rowsField, writeRows } from '../io/json.js';
import type { Output } from '../io/output.js';
import { answerFile, puzzleVerb } from '../puzzle-verb.js';
import { generatorVerb } from '../run-generator.js';
import { runOptionsOf } from '../running.js';
import type { Report } from '../task.js';
import { generatedReport } from './generated.js';
import { type ImageFlags, imageFlags, imageReport } from './image.js';
import { comment, show, writeNumbers } from './screen.js';
import { verdictReport } from './verdict.js';

const MOVES_IN_TERMINAL = 200;

async function pictureOf(grid: Grid, overlay: ToggleOverlay = {}): Promise<Picture> {
  return (await import('../../draw/toggle.js')).toggle(grid, overlay);
}

export const solve = puzzleVerb<{ readonly steps?: boolean }>(
  { flags: [new Option('--steps', 'show the grid after each move')] },
  (task) => {
    const grid = task.grid.read(parse);
    const result = solveGrid(grid);
    if (result.status === 'unsolvable') return unsolvableReport(grid, result.witness);
    const { moves } = result;
    const steps = task.flags.steps ? moves : new Int32Array();
    return {
      outcome: 'done',
      json: () => ({
        status: 'solved',
        moves: numbersField(moves),
        steps: task.flags.steps && stepsField(grid, moves),
      }),
      text(out: Output): void {
        writeMoves(out, moves);
        for (const { after, title } of titledSteps(grid, steps)) comment(out, ['', title, ...rowsOf(after, SYMBOLS)]);
      },
      async terminal(out: Output): Promise<void> {
        const words = moves.length === 0 ? 'Solved already: no moves are needed.' : `Solved in ${describeMoves(moves)}`;
        await show(out, await pictureOf(grid, { moves: toArray(moves) }), [words]);
        for (const { after, move, title } of titledSteps(grid, steps)) {
          out.line('');
          await show(out, await pictureOf(after, { moves: [move], title }));
        }
      },
    };
  },
);

function* titledSteps(grid: Grid, moves: Int32Array): Generator<{ after: Grid; move: number; title: string }> {
  let made = 0;
  for (const after of stepsOf(grid, moves)) {
    const move = moves[made++];
    const { line, index } = lineOf(grid, move);
    yield { after, move, title: `After move ${move} (${line} ${index}):` };
  }
}

function stepsField(grid: Grid, moves: Int32Array): JsonWriter {
  return (out) => {
    let separator = '';
    out.write('[');
    for (const after of stepsOf(grid, moves)) {
      out.write(separator);
      writeRows(out, after, SYMBOLS);
      separator = ',';
    }
    out.write(']');
  };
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
  const { moves, zeros, optimal } = await bestFor(grid, runOptionsOf(task.flags));
  const words = `${counted(zeros, 'zero')} left: ${optimal ? 'no moves leave fewer' : 'the best found, not proved to be the least'}.`;
  return {
    outcome: 'done',
    json: () => ({ moves: numbersField(moves), zeros, optimal }),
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
  async ({ grid: input, flags }) => {
    const grid = input.read(parse);
    const { title } = flags;
    if (flags.show === 'puzzle') return imageReport(await pictureOf(grid, { title }), flags);
    const result = flags.show === 'best' ? await bestFor(grid, runOptionsOf(flags)) : solveGrid(grid);
    if ('witness' in result)
      return imageReport(await pictureOf(grid, { title, witness: result.witness }), flags, 'unsolvable');
    return imageReport(await pictureOf(grid, { title, moves: toArray(result.moves) }), flags);
  },
);

export const generate = generatorVerb<{ readonly length?: number; readonly unsolvable?: boolean }>(
  [
    new Option('--length <n>', 'the length of the shortest solution').argParser(wholeNumber(0)),
    new Option('--unsolvable', 'with no solution'),
  ],
  (seed, { size, length, unsolvable }) => {
    const { grid, answer } = generateGrid({ ...size, seed, length, unsolvable });
    return generatedReport(
      grid,
      SYMBOLS,
      () => ({ grid: rowsField(grid, SYMBOLS), answer: answer && numbersField(answer) }),
      () => pictureOf(grid),
    );
  },
);
