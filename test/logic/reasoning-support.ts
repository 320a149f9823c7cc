import fc from 'fast-check';
import { logic } from 'gridwright';
import { expect } from 'vitest';
import { ALL_SYMBOLS, isSolvable, programFor } from '../support/logic-oracle.js';

/** Small programs with partial colourings, the same on every run. Half have a solution planted in them. */
export function smallCases(count, seed, longestSide = 4) {
  const side = fc.integer({ min: 1, max: longestSide });
  return fc
    .sample(fc.tuple(side, side, fc.noBias(fc.nat())), { numRuns: count, seed })
    .map(([width, height, start]) => {
      let state = start;
      const pick = (items) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return items[Math.floor((state / 2 ** 32) * items.length)];
      };
      const draw = (symbols) =>
        Array.from({ length: height }, () => Array.from({ length: width }, () => pick(symbols)).join(''));
      const symbols = pick([ALL_SYMBOLS, `${ALL_SYMBOLS}A&O|A&O|`]);
      const rows = pick([true, false]) ? draw(symbols) : programFor(draw('RB'), pick, symbols);
      return { rows, given: draw(pick(['RB??', 'RB????????'])) };
    });
}

/** The rows with `blank` everywhere but on `tiles`. */
export function only(rows, tiles, blank = '.') {
  const kept = new Set(tiles.map(({ row, col }) => `${row},${col}`));
  return rows.map((line, row) => [...line].map((cell, col) => (kept.has(`${row},${col}`) ? cell : blank)).join(''));
}

export function withCell(rows, { row, col }, cell) {
  return rows.with(row, rows[row].slice(0, col) + cell + rows[row].slice(col + 1));
}

export const blankOf = (rows) => only(rows, [], '?');
export const symbolOf = (color) => color[0].toUpperCase();

/** The hints that lead from a blank grid to the end. */
export async function hintsFor(rows) {
  const hints = [];
  for (let given = blankOf(rows); ; ) {
    const hint = await logic.hint(rows, { given });
    if (hint.status !== 'hint') return hints;
    hints.push(hint);
    given = withCell(given, hint.tile, symbolOf(hint.color));
  }
}

const CLAIM = /(?:is|is coloured|must be) (red|blue)(?:\. But it is \w+: a contradiction)?\.$/;

/**
 * Reads an argument as a sceptical pupil would. Each inference must follow from the entities and the colours, stated
 * earlier and still in scope, of the tiles that it names; each supposition must end in a contradiction. Returns the
 * colours known at the end, or 'contradiction'.
 */
export function followSteps(rows, given, steps) {
  const scopes = [given];
  for (const { text, depth, tiles } of steps) {
    const tile = tiles.at(-1);
    const color = symbolOf(CLAIM.exec(text)[1]);
    if (text.startsWith('So ')) {
      expect(scopes.pop()).toBe('contradiction');
      expect(scopes.pop()).toEqual({ tile, color: color === 'R' ? 'B' : 'R' });
    }
    expect(scopes).toHaveLength(2 * depth + 1);
    const known = scopes.at(-1);
    if (text.startsWith('Suppose ')) {
      scopes.push({ tile, color }, withCell(known, tile, color));
      continue;
    }
    const other = color === 'R' ? 'B' : 'R';
    if (text.includes('is coloured')) expect(known[tile.row][tile.col]).toBe(color);
    else if (!text.startsWith('So '))
      expect(canHold(only(rows, tiles), withCell(only(known, tiles, '?'), tile, other)), text).toBe(false);
    if (text.endsWith('contradiction.')) expect(known[tile.row][tile.col], text).toBe(other);
    scopes[scopes.length - 1] = text.endsWith('contradiction.') ? 'contradiction' : withCell(known, tile, color);
  }
  expect(scopes).toHaveLength(1);
  return scopes[0];
}

/** `isSolvable` for a grid that is mostly empty: the tiles that no rule is near are set red, to spare the search. */
export function canHold(rows, given = blankOf(rows)) {
  const [height, width] = [rows.length, rows[0].length];
  const holds = (row, col, symbols) => symbols.includes(rows[(row + 2 * height) % height][(col + 2 * width) % width]);
  const matters = (row, col) =>
    rows[row][col] !== '.' ||
    holds(row - 1, col, '^TAO') ||
    holds(row + 1, col, 'vWAO') ||
    holds(row, col - 1, '<E&|') ||
    holds(row, col + 1, '>3&|') ||
    holds(row - 2, col, 'U') ||
    holds(row + 2, col, 'D') ||
    holds(row, col - 2, 'L') ||
    holds(row, col + 2, 'R');
  return isSolvable(
    rows,
    given.map((line, row) => [...line].map((color, col) => (matters(row, col) ? color : 'R')).join('')),
  );
}
