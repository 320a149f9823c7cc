import { Option } from 'commander';
import type { EnemyOverlay } from '../../draw/enemy.js';
import type { Picture } from '../../draw/picture.js';
import { parseAnswer } from '../../enemy/answer.js';
import { SYMBOLS } from '../../enemy/board.js';
import { checkAnswer } from '../../enemy/check.js';
import { distanceField } from '../../enemy/field.js';
import { type EnemyRequest, recipeFor, recordOf } from '../../enemy/generate.js';
import { describeLegs, findNearest, legsTo, solveBoard } from '../../enemy/solve.js';
import { readBoard } from '../../enemy/syntax.js';
import { describeTile, type Grid, indexOf, type Size } from '../../grid/grid.js';
import { counted } from '../../grid/prose.js';
import { wholeNumber } from '../flags.js';
import { rowsField } from '../io/json.js';
import { answerFile, puzzleVerb } from '../puzzle-verb.js';
import { type GenerateFlags, seriesVerb } from '../run-generator.js';
import { generatedReport } from './generated.js';
import { type ImageFlags, imageFlags, imageReport } from './image.js';
import { CELLS_PER_PIECE, type JsonPiece, longReport } from './long-output.js';
import { show } from './screen.js';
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

export const solve = puzzleVerb<WrapFlag>({ flags: [wrapFlag()] }, ({ grid, flags: { wrap } }) => {
  const board = grid.read(readBoard);
  const { distance, enemy } = findNearest(board, wrap);
  const way = describeLegs(legsTo(board, enemy, wrap));
  const words = enemy
    ? `The nearest enemy, at ${describeTile(enemy)}, is ${counted(distance, 'step')} away: ${way}.`
    : NO_ENEMY;
  return {
    outcome: 'done',
    json: () => ({ ...solveBoard(board, wrap) }),
    text: (out) => out.line(`${distance}\n# ${words}`),
    terminal: async (out) => show(out, await pictureOf(board, { ...solveBoard(board, wrap), wrap }), [words]),
  };
});

export const check = puzzleVerb<WrapFlag>(
  { flags: [wrapFlag()], second: answerFile() },
  ({ grid, second: answer, flags: { wrap } }) => {
    return verdictReport(checkAnswer(grid.read(readBoard), answer.read(parseAnswer), wrap));
  },
);

export const field = puzzleVerb<WrapFlag>({ flags: [wrapFlag()] }, async ({ grid, flags: { wrap }, budget }) => {
  const board = grid.read(readBoard);
  const distances = await budget.run(distanceField(board, wrap));
  const own = distances[indexOf(board, board.player)];
  const words = own < 0 ? NO_ENEMY : `Steps to the nearest enemy. From the player it is ${own}.`;
  return longReport(
    {
      name: 'distances',
      *json(): Generator<JsonPiece> {
        yield ['[[', ']]'];
        for (const text of spellField(distances, board, [',', '],[', 'null'])) yield [text, ']]'];
        yield [']]', ''];
      },
      *text() {
        yield* spellField(distances, board, [' ', '\n', '-']);
        yield '\n';
      },
      terminal: async (out) => show(out, await pictureOf(board, { distances, wrap }), [words]),
    },
    budget,
  );
});

type Punctuation = readonly [betweenCells: string, betweenRows: string, none: string];

function* spellField(
  distances: Int32Array,
  { width }: Size,
  [betweenCells, betweenRows, none]: Punctuation,
): Generator<string> {
  let text = '';
  for (let from = 0, nextYield = CELLS_PER_PIECE; from < distances.length; ) {
    const col = from % width;
    const cells = distances.subarray(from, from + Math.min(width - col, CELLS_PER_PIECE));
    if (from > 0) text += col === 0 ? betweenRows : betweenCells;
    text += cells[0] < 0 ? none + (betweenCells + none).repeat(cells.length - 1) : cells.join(betweenCells);
    from += cells.length;
    if (from < nextYield) continue;
    yield text;
    [text, nextYield] = ['', from + CELLS_PER_PIECE];
  }
  yield text;
}

export const render = puzzleVerb<ImageFlags & WrapFlag>(
  { flags: [...imageFlags(['path', 'field']), wrapFlag()] },
  async ({ grid, flags, budget }) => {
    const board = grid.read(readBoard);
    const { show: layer, title, wrap } = flags;
    const distances = layer === 'field' ? await budget.run(distanceField(board, wrap)) : undefined;
    const overlay = layer === 'path' ? solveBoard(board, wrap) : { distances };
    return imageReport(await pictureOf(board, { ...overlay, wrap, title }), flags, 'done', budget);
  },
);

export const generate = seriesVerb({
  flags: [
    new Option('--enemies <n>', 'how many enemies there are').argParser(wholeNumber(0)),
    new Option('--distance <n>', 'how far the nearest one is').argParser(wholeNumber(0)),
    wrapFlag(),
  ],
  recipeOf: ({ size, enemies, distance, wrap }: Omit<EnemyRequest, keyof Size> & GenerateFlags) =>
    recipeFor({ ...size, enemies, distance, wrap }),
  reportOf: (made, { wrap }) =>
    generatedReport(
      made.grid,
      SYMBOLS,
      () => ({ ...recordOf(made, rowsField) }),
      () => pictureOf(made.grid, { wrap }),
    ),
});
