import { describeSize, type Size } from '../../grid/grid.js';
import { impossible } from '../../grid/sample.js';
import type { Difficulty } from '../reason/difficulty.js';
import type { Rating } from '../reason/rating.js';

/** The fewest tiles for a rating: on a strip one tile across, and in any other shape. */
interface Room {
  readonly strip: number;
  readonly other: number;
}

const LEAST_ROOM: Readonly<Record<Rating['outcome'], Record<Difficulty, Room>>> = {
  unique: {
    easy: { strip: 3, other: 6 },
    medium: { strip: 5, other: 6 },
    hard: { strip: 7, other: 8 },
  },
  unsolvable: {
    easy: { strip: 1, other: 4 },
    medium: { strip: Infinity, other: 4 },
    hard: { strip: Infinity, other: 12 },
  },
};

/** Every program of so few tiles has been rated. A larger one that is refused may exist, but is too rare to find. */
const MOST_TILES_SEARCHED = 6;

export function isStrip({ width, height }: Size): boolean {
  return width === 1 || height === 1;
}

export function hasRoom(size: Size, { outcome, difficulty }: Rating): boolean {
  return size.width * size.height >= LEAST_ROOM[outcome][difficulty][isStrip(size) ? 'strip' : 'other'];
}

export function requireRoom(size: Size, wanted: Rating): void {
  if (hasRoom(size, wanted)) return;
  const { outcome, difficulty } = wanted;
  const { strip, other } = LEAST_ROOM[outcome][difficulty];
  const traits = difficulty === 'easy' ? outcome : `${outcome} and ${difficulty}`;
  const refusal =
    size.width * size.height <= MOST_TILES_SEARCHED
      ? `no ${describeSize(size)} program is ${traits}`
      : `${describeSize(size)} leaves too little room to generate a program that is ${traits}`;
  const alternative = strip === Infinity ? '' : `, or a single line of ${strip}`;
  const advice = `that takes at least ${other} tiles, in two or more rows and columns${alternative}`;
  throw impossible(difficulty === 'easy' ? outcome : 'difficulty', `${refusal}: ${advice}`);
}

/** With less, the four loops of the smallest expert puzzle seldom fit. */
const EXPERT_ROOM = { side: 6, tiles: 64 };

export function requireExpertRoom(size: Size): void {
  const { side, tiles } = EXPERT_ROOM;
  if (Math.min(size.width, size.height) >= side && size.width * size.height >= tiles) return;
  const advice = `that takes at least ${tiles} tiles, in ${side} or more rows and columns`;
  throw impossible('difficulty', `${describeSize(size)} leaves too little room for an expert program: ${advice}`);
}

/** With fewer tiles, twins of that difficulty take seconds to find, if there are any. */
const TWIN_ROOM: Readonly<Record<Difficulty, number>> = { easy: 9, medium: 9, hard: 25 };

export function requireTwinRoom(size: Size, difficulty: Difficulty): void {
  const tiles = TWIN_ROOM[difficulty];
  const mayBeStrip = difficulty === 'easy';
  if (size.width * size.height >= tiles && (mayBeStrip || !isStrip(size))) return;
  const refusal = `${describeSize(size)} leaves too little room for mixed programs${mayBeStrip ? '' : ` that are ${difficulty}`}`;
  throw impossible(
    'mixed',
    `${refusal}: that takes at least ${tiles} tiles${mayBeStrip ? '' : ', in two or more rows and columns'}`,
  );
}
