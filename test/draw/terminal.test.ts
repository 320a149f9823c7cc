import { stripVTControlCharacters } from 'node:util';
import { draw } from 'gridwright';
import { describe, expect, test } from 'vitest';

const lines = (picture, options?) =>
  draw
    .toTerminal(picture, options)
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());

describe('without colour', () => {
  test('a solution shows each entity and its colour', () => {
    expect(lines(draw.logic('.|3', { colors: 'BBR' }))).toEqual(['   0   1   2', '0  .B  |B  3R', ' R  red   B  blue']);
  });

  test('undecided, given, conflicting and broken tiles each have a sign that the legend explains', () => {
    const [a, b, c] = [0, 1, 2].map((col) => ({ row: 0, col }));
    const [, row, ...legend] = lines(draw.logic('.|3.', { colors: 'RB??', givens: [a], broken: [b], conflict: [c] }));
    expect(row).toBe('0 =.R x|B !3?  .?');
    expect(legend.join(' ')).toMatch(/\? +undecided.*= +given.*! +conflict.*x +broken rule/);
  });

  test('moves are starred beside their rows and above their columns', () => {
    expect(lines(draw.toggle(['100', '011', '011'], { moves: [0, 3] }))).toEqual([
      '    *',
      '    3  4  5',
      '*0  1  0  0',
      ' 1  0  1  1',
      ' 2  0  1  1',
      ' *  move',
    ]);
  });

  test('a witness marks its four crossings and no other tile', () => {
    const picture = draw.toggle(['110', '111'], { witness: { rows: [0, 1], cols: [0, 2] } });
    expect(lines(picture).slice(1, 3)).toEqual([' 0 !1  1 !0', ' 1 !1  1 !1']);
  });

  test('a path is followed across the edge', () => {
    const picture = draw.enemy(['10000', '00020'], { path: ['left', 'left', 'down'], enemy: { row: 1, col: 3 } });
    expect(lines(picture).slice(1, 3)).toEqual(['0  P  ·  ·  ↓  ←', '1  ·  ·  · *E  ·']);
  });

  test('a heat map shows its distances, whether they come in rows or flat', () => {
    const inRows = lines(draw.enemy(['1002'], { distances: [[3, 2, 1, 0]] }));
    expect(inRows[1]).toBe('0  P3  2   1   E0');
    expect(lines(draw.enemy(['1002'], { distances: Int32Array.of(3, 2, 1, 0) }))).toEqual(inRows);
  });
});

test('colour adds to the text and changes none of it', () => {
  const pictures = [
    draw.logic(['v>>', '.|3'], { colors: ['RB?', 'BBR'], conflict: [{ row: 0, col: 1 }], title: 'A title' }),
    draw.toggle(['10', '01'], { moves: [0, 2] }),
    draw.enemy(['1002'], { distances: [[1, 2, 1, 0]], path: ['left'] }),
  ];
  for (const picture of pictures) {
    const coloured = draw.toTerminal(picture, { color: true });
    expect(coloured).toContain('\x1b[');
    expect(stripVTControlCharacters(coloured)).toBe(draw.toTerminal(picture, { color: false }));
  }
});

test('a wide grid is squeezed before it is clipped', () => {
  const picture = draw.logic('>'.repeat(70), { colors: 'B'.repeat(70) });
  expect(lines(picture, { columns: 80 })).toContain(`0 ${'B'.repeat(70)}`);
  expect(draw.toTerminal(picture, { columns: 80 })).not.toContain('Clipped');
});

test('a clipped grid says so, fits its room and keeps the conflict in view', () => {
  const program = Array(500).fill('>'.repeat(500));
  const shown = lines(draw.logic(program, { conflict: [{ row: 300, col: 400 }] }), { columns: 60, rows: 20 });
  expect(shown.at(-1)).toBe('Clipped to rows 291-309 and cols 372-427 of 500x500.');
  expect(shown.find((line) => line.startsWith('300'))).toContain('>!>');
  expect(Math.max(...shown.map((line) => line.length))).toBeLessThanOrEqual(60);
});

test('a title cannot send commands to the terminal', () => {
  expect(draw.toTerminal(draw.logic('.', { title: 'a\x1b[2Jb' }))).not.toContain('\x1b');
});
