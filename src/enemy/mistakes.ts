// What solutions of the challenge get wrong. Most mistakes are written out here as the wrong solution itself.

import { type Grid, type Size, tileAt, wrap as wrapAround } from '../grid/grid.js';
import { answersLike, failsOnlyOn, isOblong, isWrong, type KnownMistake } from '../kata/kata.js';
import { ENEMY, PLAYER, stepsBetween } from './board.js';

/** The challenge's site compares what is printed, so a string of digits will do. */
export function distanceIn(got: unknown): unknown {
  return typeof got === 'string' && /^\d+$/.test(got) ? Number(got) : got;
}

/** The steps to an enemy so many rows down and so many columns to the right. */
type Metric = (rows: number, cols: number, size: Size) => number;
/** The same along one line. */
type LineMetric = (offset: number, length: number) => number;

const direct: LineMetric = (offset) => Math.abs(offset);
const wrapped: LineMetric = (offset, length) => stepsBetween(0, offset, length, true);

function sumOf(down: LineMetric, across = down): Metric {
  return (rows, cols, { width, height }) => down(rows, height) + across(cols, width);
}

const hasEnemy = ({ cells }: Grid): boolean => cells.includes(ENEMY);

/** A mistake by which the distances are those of one of the `metrics`, and `choose` takes the answer from them. */
function measuredBy(
  metrics: Metric[],
  choose = (distances: number[]): unknown => distances.reduce((a, b) => Math.min(a, b)),
): KnownMistake['explains'] {
  const answerOf = (grid: Grid, metric: Metric): unknown => {
    const player = tileAt(grid, grid.cells.indexOf(PLAYER));
    const enemies = Array.from(grid.cells.keys()).filter((cell) => grid.cells[cell] === ENEMY);
    const tiles = enemies.map((cell) => tileAt(grid, cell));
    return choose(tiles.map(({ row, col }) => metric(row - player.row, col - player.col, grid)));
  };
  return (failure, trials) =>
    metrics.some((metric) =>
      answersLike(({ grid, got }) => distanceIn(got) === answerOf(grid, metric), hasEnemy)(failure, trials),
    );
}

const WRAPPING_MISTAKES: readonly KnownMistake[] = [
  {
    name: 'no-wrapping',
    message: 'It does not wrap. A step over an edge comes back in at the opposite one.',
    explains: measuredBy([sumOf(direct)]),
  },
  {
    name: 'wraps-sideways-only',
    message: 'It wraps from side to side, but not between the top and the bottom.',
    explains: measuredBy([sumOf(direct, wrapped)]),
  },
  {
    name: 'wraps-vertically-only',
    message: 'It wraps between the top and the bottom, but not from side to side.',
    explains: measuredBy([sumOf(wrapped, direct)]),
  },
  {
    name: 'wraps-one-way',
    message: 'It crosses an edge in one direction, but not in the other.',
    explains: measuredBy(
      [1, -1].flatMap((sign) => [
        sumOf((offset, length) => Math.min(Math.abs(offset), wrapAround(sign * offset, length))),
        sumOf((offset, length) => wrapAround(sign * offset, length)),
      ]),
    ),
  },
  {
    name: 'wraps-off-by-one',
    message:
      'Its way over an edge is a step too long or too short. Places d apart in a line of n are n - d apart that way.',
    explains: measuredBy(
      [1, -1].map((error) => sumOf((offset, length) => Math.min(Math.abs(offset), length + error - Math.abs(offset)))),
    ),
  },
  {
    name: 'wraps-both-or-neither',
    message: 'It wraps both ways or not at all. The rows and the columns each have their own shorter way.',
    explains: measuredBy([
      (rows, cols, { width, height }) => {
        const steps = Math.abs(rows) + Math.abs(cols);
        return Math.min(steps, width + height - steps);
      },
    ]),
  },
  {
    name: 'wraps-once',
    message: 'It crosses one edge or the other, but never both.',
    explains: measuredBy([(...way) => Math.min(sumOf(direct, wrapped)(...way), sumOf(wrapped, direct)(...way))]),
  },
];

const NEEDLESS_WRAPPING: KnownMistake = {
  name: 'wraps',
  message: 'It wraps, and these boards do not.',
  explains: measuredBy([sumOf(wrapped)]),
};

export function mistakesFor(wrap: boolean): KnownMistake[] {
  const line = wrap ? wrapped : direct;
  const right = sumOf(line);
  return [
    {
      name: 'no-enemy',
      message: 'It forgets the board with no enemy. The answer to that is 0.',
      explains: (failure, trials) =>
        !hasEnemy(failure.grid) &&
        trials.every((trial) => hasEnemy(trial.grid) || isWrong(trial)) &&
        trials.some((trial) => !isWrong(trial)),
    },
    ...(wrap ? WRAPPING_MISTAKES : [NEEDLESS_WRAPPING]),
    {
      name: 'diagonal-steps',
      message: 'It takes diagonal steps. A step goes up, down, left or right.',
      explains: measuredBy(
        [Math.max, Math.hypot].map(
          (join) =>
            (rows, cols, { width, height }) =>
              join(line(rows, height), line(cols, width)),
        ),
      ),
    },
    {
      name: 'off-by-one',
      message: 'Each distance is off by one. An enemy next to the player is 1 step away.',
      explains: measuredBy(
        [1, -1].map(
          (error) =>
            (...way) =>
              right(...way) + error,
        ),
      ),
    },
    {
      name: 'not-the-nearest',
      message: 'It measures to the first, the last or the farthest enemy, and not to the nearest.',
      explains: (...evidence) =>
        [
          (all: number[]) => all[0],
          (all: number[]) => all.at(-1),
          (all: number[]) => all.reduce((a, b) => Math.max(a, b)),
        ].some((choose) => measuredBy([right], choose)(...evidence)),
    },
    {
      name: 'width-and-height',
      message:
        'It is right on square boards only, so it mixes up width and height. Rows wrap at the height, and columns at the width.',
      explains: failsOnlyOn(isOblong, hasEnemy),
    },
  ];
}
