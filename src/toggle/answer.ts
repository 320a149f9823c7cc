import { describeValue } from '../grid/arguments.js';
import type { GridwrightError } from '../grid/error.js';
import type { GridInput, Size } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { findAnswer, wholeNumberAt } from '../grid/read/answer.js';
import { COMMA, closerOf, isOpener, SEMICOLON } from '../grid/read/characters.js';
import { openSource, READ_OPTIONS, type ReadOptions, type Source } from '../grid/read/source.js';
import { skipTrivia } from '../grid/read/trivia.js';
import { describeBadMove, toArray } from './moves.js';
import { parse } from './syntax.js';

/** More than any grid has lines, and fewer than an array can hold. */
const MOST_MOVES = 100_000_000;

/**
 * Reads an answer to a grid: moves such as `0 3` or `[0, 3]`, or a JSON result or record. Gives null where the
 * answer is that there is no solution.
 */
export function parseAnswer(input: string | Uint8Array, grid: GridInput, options: ReadOptions = {}): number[] | null {
  const moves = readMoves(input, parse(grid), checkOptions(options, READ_OPTIONS));
  return moves && toArray(moves);
}

export function readMoves(input: string | Uint8Array, size: Size, options: ReadOptions): Int32Array | null {
  const source = openSource(input, options);
  const answer = findAnswer(source, ['moves', 'answer']);
  if (!answer) return null;
  const { bytes } = source;
  const start = skipTrivia(source, answer.start);
  const closer = isOpener(bytes[start]) ? closerOf(bytes[start]) : undefined;
  const moves = new Int32Array(Math.min(MOST_MOVES, Math.ceil((answer.end - start) / 2)));
  let count = 0;
  let at = closer ? skipTrivia(source, start + 1) : start;
  while (at < answer.end && bytes[at] !== closer) {
    if (count === MOST_MOVES) throw source.error(at, 'too-large', 'too many moves: the limit is 100,000,000');
    const move = wholeNumberAt(bytes, at);
    if (!move || move.value >= size.height + size.width) throw notAMove(source, at, size);
    moves[count++] = move.value;
    at = skipTrivia(source, move.end);
    if (at < answer.end && (bytes[at] === COMMA || bytes[at] === SEMICOLON)) at = skipTrivia(source, at + 1);
  }
  if (closer && at >= answer.end) throw source.error(start, 'syntax', 'this bracket is never closed');
  const after = closer ? skipTrivia(source, at + 1) : at;
  if (after < answer.end) throw source.error(after, 'syntax', 'unexpected text after the moves');
  return moves.subarray(0, count);
}

function notAMove(source: Source, at: number, size: Size): GridwrightError {
  const [word] = /^.[^\s,;\])}]*/s.exec(source.restOfLine(at, 40)) ?? [''];
  if (/^-?\d[\d.]*$/.test(word)) return source.error(at, 'bad-move', describeBadMove(size, word));
  const message = `expected a move, not ${describeValue(word)}: an answer is numbers such as "0 3", or "unsolvable"`;
  return source.error(at, 'syntax', message);
}
