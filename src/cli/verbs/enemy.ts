import { Option } from 'commander';
import type { EnemyOverlay } from '../../draw/enemy.js';
import type { Picture } from '../../draw/picture.js';
import { parseAnswer } from '../../enemy/answer.js';
import { type Board, SYMBOLS } from '../../enemy/board.js';
import { checkAnswer } from '../../enemy/check.js';
import { distanceField } from '../../enemy/field.js';
import { generateBoard } from '../../enemy/generate.js';
import { findNearest, legsTo, pathOf } from '../../enemy/solve.js';
import { readBoard } from '../../enemy/syntax.js';
import { describeTile, type Grid, indexOf } from '../../grid/grid.js';
import { counted } from '../../grid/prose.js';
import { wholeNumber } from '../flags.js';
import { rowsField } from '../io/json.js';
import type { Output } from '../io/output.js';
import { answerFile, puzzleVerb } from '../puzzle-verb.js';
import { generatorVerb } from '../run-generator.js';
import { generatedReport } from './generated.js';
import { type ImageFlags, imageFlags, imageReport } from './image.js';
import { show, writeNumbers } from './screen.js';
import { verdictReport } from './verdict.js';

interface WrapFlag {
  readonly wrap: boolean;
}

function wrapFlag(): Option {
  return new Option('--no-wrap', 'do not step over the edges');
}

const NO_ENEMY = 'There is no enemy.';

async function pictureOf(board: Grid, overlay: EnemyOverlay): Promise<Picture> {
  return (await import('../../draw/enemy.js')).enemy(board, overlay);
}

function pathOverlay(board: Board, wrap: boolean): EnemyOverlay {
  const { enemy } = findNearest(board, wrap);
  return { enemy, path: pathOf(legsTo(board, enemy, wrap)), wrap };
}

export const solve = puzzleVerb<WrapFlag>({ flags: [wrapFlag()] }, ({ grid, flags: { wrap } }) => {
  const board = grid.read(readBoard);
  const { distance, enemy } = findNearest(board, wrap);
  const legs = legsTo(board, enemy, wrap);
  const way = legs.map(({ direction, steps }) => `${steps} ${direction}`).join(', then ');
  const words = enemy
    ? `The nearest enemy, at ${describeTile(enemy)}, is ${counted(distance, 'step')} away: ${way}.`
    : NO_ENEMY;
  return {
    outcome: 'done',
    json: () => ({ distance, enemy, path: pathOf(legs) }),
    text: (out) => out.line(`${distance}\n# ${words}`),
    terminal: async (out) => show(out, await pictureOf(board, pathOverlay(board, wrap)), [words]),
  };
});

export const check = puzzleVerb<WrapFlag>(
  { flags: [wrapFlag()], second: answerFile() },
  ({ grid, second: answer, flags: { wrap } }) => {
    return verdictReport(checkAnswer(grid.read(readBoard), answer.read(parseAnswer), wrap));
  },
);

export const field = puzzleVerb<WrapFlag>({ flags: [wrapFlag()] }, ({ grid, flags: { wrap } }) => {
  const board = grid.read(readBoard);
  const distances = distanceField(board, wrap);
  const own = distances[indexOf(board, board.player)];
  const writeRow = (out: Output, row: number, separator: string, none: string): void => {
    if (own < 0) out.write(none + (separator + none).repeat(board.width - 1));
    else writeNumbers(out, distances.subarray(row * board.width, (row + 1) * board.width), separator);
  };
  const writeJson = (out: Output): void => {
    for (let row = 0; row < board.height; row++) {
      out.write(row === 0 ? '[[' : '],[');
      writeRow(out, row, ',', 'null');
    }
    out.write(']]');
  };
  const words = own < 0 ? NO_ENEMY : `Steps to the nearest enemy. From the player it is ${own}.`;
  return {
    outcome: 'done',
    json: () => ({ distances: writeJson }),
    text(out: Output): void {
      for (let row = 0; row < board.height; row++) {
        writeRow(out, row, ' ', '-');
        out.line('');
      }
    },
    terminal: async (out) => show(out, await pictureOf(board, { distances, wrap }), [words]),
  };
});

export const render = puzzleVerb<ImageFlags & WrapFlag>(
  { flags: [...imageFlags(['path', 'field']), wrapFlag()] },
  async ({ grid, flags }) => {
    const board = grid.read(readBoard);
    const { show: layer, title, wrap = true } = flags;
    const distances = layer === 'field' ? distanceField(board, wrap) : undefined;
    const overlay = layer === 'path' ? pathOverlay(board, wrap) : { distances, wrap };
    return imageReport(await pictureOf(board, { ...overlay, title }), flags);
  },
);

export const generate = generatorVerb<WrapFlag & { readonly enemies?: number; readonly distance?: number }>(
  [
    new Option('--enemies <n>', 'how many enemies there are').argParser(wholeNumber(0)),
    new Option('--distance <n>', 'how far the nearest one is').argParser(wholeNumber(0)),
    wrapFlag(),
  ],
  (seed, { size, enemies, distance, wrap }) => {
    const { grid, answer } = generateBoard({ ...size, seed, enemies, distance, wrap });
    return generatedReport(
      grid,
      SYMBOLS,
      () => ({ grid: rowsField(grid, SYMBOLS), answer }),
      () => pictureOf(grid, { wrap }),
    );
  },
);
