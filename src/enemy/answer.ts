import { badArgument, requireInteger } from '../grid/arguments.js';
import type { Tile } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { findAnswer, wholeNumberAt } from '../grid/read/answer.js';
import { COMMA, startsWith } from '../grid/read/characters.js';
import { parseJson, type Range } from '../grid/read/record.js';
import { openSource, READ_OPTIONS, type ReadOptions, type Source } from '../grid/read/source.js';
import { skipTrivia } from '../grid/read/trivia.js';
import { isTile } from '../grid/tile.js';
import { DIRECTIONS, type Direction } from './solve.js';

/** A distance, perhaps with the enemy and the path that go with it. */
export interface FullAnswer {
  readonly distance: number;
  readonly enemy?: Tile | null;
  readonly path?: readonly Direction[];
}

export type Answer = number | FullAnswer;

const EXPECTED = 'an answer is the distance, a whole number, which is 0 where there is no enemy';

/** Reads an answer: a number, or a JSON result or record. */
export function parseAnswer(input: string | Uint8Array, options: ReadOptions = {}): Answer {
  const source = openSource(input, checkOptions(options, READ_OPTIONS));
  const answer = findAnswer(source, ['distance', 'answer']);
  if (!answer) throw source.error(skipTrivia(source, 0), 'syntax', EXPECTED);
  const distance = readDistance(source, answer);
  const enemy = answer.members?.get('enemy');
  const path = answer.members?.get('path');
  if (!enemy && !path) return distance;
  return { distance, ...(enemy && { enemy: readEnemy(source, enemy) }), ...(path && { path: readPath(source, path) }) };
}

function readDistance(source: Source, range: Range): number {
  const start = skipTrivia(source, range.start);
  const distance = wholeNumberAt(source.bytes, start);
  if (!distance) throw source.error(start, start === range.end ? 'empty' : 'syntax', EXPECTED);
  const after = skipTrivia(source, distance.end);
  if (after < range.end) throw source.error(after, 'syntax', `unexpected text: ${EXPECTED}`);
  return distance.value;
}

function readEnemy(source: Source, range: Range): Tile | null {
  const enemy = parseJson(source, range);
  if (enemy === null) return null;
  if (isTile(enemy)) return { row: enemy.row, col: enemy.col };
  throw source.error(range.start, 'syntax', 'the enemy is written { "row": 0, "col": 0 }, or null');
}

/** A path across a thin board is too long for `JSON.parse`. */
function readPath(source: Source, { start, end }: Range): Direction[] {
  const { bytes } = source;
  const quoted = DIRECTIONS.map((direction) => `"${direction}"`);
  const fault = (at: number): Error => source.error(at, 'syntax', `a path is a list of ${quoted.join(', ')}`);
  if (!startsWith(bytes, start, '[')) throw fault(start);
  const path: Direction[] = [];
  let at = skipTrivia(source, start + 1);
  while (!startsWith(bytes, at, ']')) {
    const index = quoted.findIndex((word) => startsWith(bytes, at, word));
    if (index < 0) throw fault(at);
    path.push(DIRECTIONS[index]);
    at = skipTrivia(source, at + quoted[index].length);
    if (bytes[at] === COMMA) at = skipTrivia(source, at + 1);
  }
  if (skipTrivia(source, at + 1) < end) throw fault(at + 1);
  return path;
}

export function requireAnswer(answer: Answer): FullAnswer {
  if (typeof answer !== 'object' || answer === null) return { distance: requireInteger('answer', answer, 0) };
  const { distance, enemy, path } = answer;
  requireInteger('distance', distance, 0);
  if (enemy !== undefined && enemy !== null && !isTile(enemy)) throw badArgument('enemy', 'a tile or null', enemy);
  if (path === undefined) return answer;
  if (!Array.isArray(path)) throw badArgument('path', 'an array of directions', path);
  const wrong = path.findIndex((step) => !DIRECTIONS.includes(step));
  if (wrong >= 0) throw badArgument(`path[${wrong}]`, `one of ${DIRECTIONS.join(', ')}`, path[wrong]);
  return answer;
}
