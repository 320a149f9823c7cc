import * as toggle from 'gridwright/toggle';
import { expect, test } from 'vitest';
import cases from '../cases/toggle.json';
import { refusal } from '../support/refusal.js';
import { seeded, tabulate } from '../support/seeded.js';
import { bruteForce, countZeros, play } from './oracle.js';

const GRID = ['100', '011', '011'];
const text = (grid) => grid.map((row) => `${row.join('')}\n`).join('');

/** Small grids of every shape; every other one is scrambled from a solved grid. */
function* samples(count) {
  const below = seeded(1);
  for (let run = 0; run < count; run++) {
    const [width, height] = [1 + below(5), 1 + below(5)];
    const moves = Array.from({ length: below(8) }, () => below(width + height));
    yield {
      grid: play(
        tabulate(width, height, () => (run % 2 ? below(2) : 1)),
        moves,
      ),
      moves,
    };
  }
}

test.each(cases)('solves $grid', ({ grid, moves }) => {
  expect(toggle.solve(grid)).toMatchObject(moves ? { status: 'solved', moves } : { status: 'unsolvable' });
});

test('finds the moves that brute force finds, or a true witness', () => {
  for (const { grid } of samples(4000)) {
    const { moves } = bruteForce(grid);
    const result = toggle.solve(grid);
    expect(toggle.check(grid, null).valid).toBe(moves === null);
    if (moves) expect(result).toEqual({ status: 'solved', moves });
    else {
      const { rows, cols } = result.witness;
      expect(countZeros(rows.map((row) => cols.map((col) => grid[row][col]))) % 2).toBe(1);
    }
  }
});

test('a wide grid is solved, and one changed cell anywhere is its witness', () => {
  const grid = play(
    tabulate(39, 4, () => 1),
    [2, 9, 42],
  );
  expect(toggle.findSolution(grid)).toEqual([2, 9, 42]);
  for (let col = 1; col < 39; col++) {
    const spoiled = grid.with(2, grid[2].with(col, 1 - grid[2][col]));
    expect(toggle.solve(spoiled).witness).toEqual({ rows: [0, 2], cols: [0, col] });
  }
});

test('findSolution gives the moves, or throws with the witness', () => {
  expect(
    toggle.findSolution([
      [1, 0, 0],
      [0, 1, 1],
      [0, 1, 1],
    ]),
  ).toEqual([0, 3]);
  const error = refusal(() =>
    toggle.findSolution([
      [1, 0],
      [1, 1],
    ]),
  );
  expect(error).toMatchObject({ code: 'unsolvable', witness: { rows: [0, 1], cols: [0, 1] } });
});

test('apply, steps and check agree with playing the moves', () => {
  for (const { grid, moves } of samples(2000)) {
    const after = play(grid, moves);
    expect(toggle.format(toggle.apply(grid, moves))).toBe(text(after));
    const steps = [...toggle.steps(grid, moves)].map((step) => toggle.format(step));
    expect(steps).toEqual(moves.map((_, at) => text(play(grid, moves.slice(0, at + 1)))));
    const verdict = toggle.check(grid, moves);
    if (countZeros(after) > 0) expect(after[verdict.tile.row][verdict.tile.col]).toBe(0);
    else expect(verdict).toEqual({ valid: true, shortest: moves.length === bruteForce(grid).moves.length });
  }
});

test('following the hints solves a grid in the fewest moves', () => {
  for (let { grid } of samples(1000)) {
    const { moves } = bruteForce(grid);
    for (let remaining = moves?.length; remaining > 0; remaining--) {
      const hint = toggle.hint(grid);
      expect(hint).toMatchObject({ status: 'hint', remaining });
      expect(hint.move).toBe(hint.index + (hint.line === 'col' ? grid.length : 0));
      grid = play(grid, [hint.move]);
    }
    expect(toggle.hint(grid).status).toBe(moves ? 'solved' : 'unsolvable');
  }
});

test('a move out of range is refused', () => {
  for (const use of [toggle.apply, toggle.steps, toggle.check]) {
    for (const move of [6, -1, 0.5, Number.NaN, '0', undefined])
      expect(refusal(() => use(GRID, [move])).code).toBe('bad-move');
    expect(refusal(() => use(GRID, '0 3')).code).toBe('bad-argument');
  }
});

test.each([
  ['0 3\n# 111\n', [0, 3]],
  ['3,0', [3, 0]],
  ['0\r\n3\r\n', [0, 3]],
  ['```json\n[0, 3,]\n```', [0, 3]],
  ['\n', []],
  ['[]', []],
  ['{"status":"solved","moves":[0,3]}', [0, 3]],
  ['{"id":0,"grid":["1"],"answer":[5]}', [5]],
  ['unsolvable\n# why\n', null],
  ['null', null],
  ['{"status":"unsolvable","witness":{"rows":[0,1],"cols":[0,1]}}', null],
  ['{"answer": null}', null],
])('reads the answer %j', (answer, moves) => {
  expect(toggle.parseAnswer(answer, GRID)).toEqual(moves);
});

test.each([
  ['0 6', 'bad-move', /:1:3: there is no move 6: the rows are 0 to 2 and the columns 3 to 5/],
  ['-1', 'bad-move', /no move -1/],
  ['1.5', 'bad-move', /no move 1.5/],
  ['0 three', 'syntax', /not "three"/],
  ['0,,3', 'syntax', /expected a move/],
  ['[0, 3', 'syntax', /never closed/],
  ['[0] 3', 'syntax', /after the moves/],
  ['unsolvable\n0 3', 'syntax', /expected a move/],
  ['{"status":"unknown"}', 'syntax', /no answer/],
])('refuses the answer %j', (answer, code, message) => {
  expect(refusal(() => toggle.parseAnswer(answer, GRID))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test.each(['"0","3"', '0.0 3.0', 'Output: [0,3]', 'var moves = [0, 3]; // mine'])(
  'reads the pasted answer %s',
  (answer) => {
    expect(toggle.parseAnswer(answer, GRID)).toEqual([0, 3]);
  },
);

test('a short comment may follow a row whose tiles run together', () => {
  expect(toggle.format('100 # 1\n011 # 2\n')).toBe('100\n011\n');
});
