// What holds for every public function of the small puzzles and of drawing.

import { closestEnemy, draw, enemy, findSolution, toggle } from 'gridwright';
import { afterEach, expect, test, vi } from 'vitest';
import { file, run } from '../cli/support.js';

afterEach(() => vi.restoreAllMocks());

const SIZE = { width: 2, height: 2, seed: 1 };
const picture = draw.toggle('01');

test('the solvers can be mapped over puzzles', () => {
  expect([['12'], ['102'], ['1']].map(closestEnemy)).toEqual([1, 1, 0]);
  expect([['12'], ['102']].map(enemy.solve)[1].path).toEqual(['left']);
  expect([[[1]], [[0]]].map(findSolution)).toEqual([[], [0]]);
});

test.each(
  Object.entries({
    best: (options) => toggle.best('01', options),
    toggleGenerate: (options) => toggle.generate({ ...SIZE, ...options }),
    toggleSet: (options) => toggle.generateSet({ ...SIZE, count: 1, ...options }),
    toggleTest: (options) => toggle.test(findSolution, { maxSide: 1, ...options }),
    closest: (options) => closestEnemy('12', options),
    solve: (options) => enemy.solve('12', options),
    check: (options) => enemy.check('12', 1, options),
    field: (options) => enemy.field('12', options),
    enemyGenerate: (options) => enemy.generate({ ...SIZE, ...options }),
    enemySet: (options) => enemy.generateSet({ ...SIZE, count: 1, ...options }),
    enemyTest: (options) => enemy.test(closestEnemy, { maxSide: 1, ...options }),
    drawLogic: (options) => draw.logic('.', options),
    drawToggle: (options) => draw.toggle('0', options),
    drawEnemy: (options) => draw.enemy('1', options),
    terminal: (options) => draw.toTerminal(picture, options),
    svg: (options) => draw.toSvg(picture, options),
    png: (options) => draw.toPng(picture, options),
    worksheet: (options) => draw.toWorksheet('toggle', ['01'], options),
  }),
)('%s tells of an option that it does not know', async (name, call) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  await call({});
  await call({ [`${name}Option`]: 1 });
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`${name}Option`)]]);
});

test('a result may be passed whole as an overlay', async () => {
  const warn = vi.spyOn(console, 'warn');
  draw.enemy('12', enemy.solve('12'));
  draw.toggle('01', toggle.solve('01'));
  draw.toggle('01', await toggle.best('01'));
  expect(warn).not.toHaveBeenCalled();
});

test('control characters in a title or a label reach no output', () => {
  const text = 'a\x1b[2J\x07\x7f\x9b\r\t\u202eb';
  const shown = { ...draw.logic('.', { title: text }), labels: new Map([[text, { row: 0, col: 0 }]]) };
  for (const output of [draw.toSvg(shown), draw.toSvg(shown, { tileSize: 2 }), draw.toTerminal(shown)]) {
    expect(output).toContain(`a\ufffd[2J${'\ufffd'.repeat(6)}b`);
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test('a PNG can be aborted while it is drawn', async () => {
  const controller = new AbortController();
  const large = draw.toggle(toggle.generate({ width: 300, height: 300, seed: 1 }).grid);
  // Each look at the clock is a millisecond, so the test counts work.
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => now++);
  const result = await draw.toPng(large, { signal: controller.signal, onProgress: () => controller.abort() });
  expect([result, now < 100]).toEqual([{ status: 'unknown', reason: 'aborted' }, true]);
});

test('a large PNG from the command is that of the library', async () => {
  const { grid } = toggle.generate({ width: 30, height: 30, seed: 1 });
  const { png } = JSON.parse(run('toggle render --format png --json', grid.join('\n')).stdout);
  expect(png).toBe(Buffer.from(await draw.toPng(draw.toggle(grid))).toString('base64'));
});

test('steps that a time limit cuts short are still one JSON object', () => {
  const { grid } = toggle.generate({ width: 1000, height: 1000, seed: 1 });
  const clock = file('clock.cjs', 'let now = 0; Date.now = () => (now += 10);');
  const { status, stdout } = run('toggle solve --steps --json --timeout 0.3', grid.join('\n'), {
    NODE_OPTIONS: `-r ./${clock}`,
  });
  expect([status, JSON.parse(stdout)]).toMatchObject([3, { status: 'unknown', reason: 'timeout' }]);
});
