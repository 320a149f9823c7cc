import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FOLDER, file, run } from '../cli/support.js';
import { ENEMY_RIGHT, ENEMY_WRONG, FORMS, TOGGLE_RIGHT } from './solutions.js';

const [, OFF_BY_ONE] = ENEMY_WRONG.find(([name]) => name === 'off-by-one');

function tested(puzzle, ...args) {
  const { status, stdout, stderr } = run([puzzle, 'test', ...args, '--json']);
  return { exit: status, stderr, ...(stdout && JSON.parse(stdout)) };
}

const quickly = (name, source, ...args) => tested('enemy', file(name, source), '--max-side', '2', ...args);

test.each(Object.entries(FORMS))('the function is found in %s', (name, form) => {
  const result = quickly(name, form('ClosestEnemyII', ENEMY_WRONG[0][1]));
  expect(result).toMatchObject({ exit: 1, passed: false, grid: ['1'], expected: 0, got: 'Infinity' });
});

test('a right solution passes, whatever it prints', () => {
  const body = `console.log('{"end":"returned"}'); console.error(input); ${Object.values(TOGGLE_RIGHT)[0]}`;
  const { status, stdout, stderr } = run([
    'toggle',
    'test',
    file('noisy.js', FORMS['plain.js']('', body)),
    '--max-side',
    '3',
  ]);
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringMatching(/^passed: mine is right on [\d,]+ puzzles\n$/),
    '',
  ]);
});

test('a failure is drawn, with what was printed and the mistake', () => {
  const source = FORMS['pasted.js']('f', `console.log('at \\x1b[2J', input);${OFF_BY_ONE}`);
  const { stdout } = run(['enemy', 'test', file('drawn.js', source), '--max-side', '2']);
  expect(stdout).toMatch(/P +\*E[\s\S]*expected: 1\ngot: +0\nprinted: +at \\\w+1b\[2J \[ '12' \][\s\S]*Likely mistake/);
});

test.each([
  ['timeout', 'for (;;);', /no answer/],
  ['exited', 'process.exit(0);', /exit code 0/],
  ['threw', 'return input[1][0];', /^line 3 threw TypeError/],
])('a call that ends as %s is a report, with what it printed', (fault, body, message) => {
  const source = `function f(input) {\nconsole.log('at'); console.log(input);\n${body} }`;
  const result = quickly(`${fault}.js`, source, '--call-timeout', fault === 'timeout' ? '0.5' : '100');
  expect(result).toMatchObject({ exit: 1, passed: false, fault, grid: ['1'], got: null, printed: "at\n[ '1' ]\n" });
  expect(result.message).toMatch(message);
});

test('the time limit of the whole test claims nothing', () => {
  const result = quickly('endless.js', 'function f() { for (;;); }', '--timeout', '0.3', '--call-timeout', '100');
  expect(result).toMatchObject({ exit: 3, status: 'unknown' });
});

test("a script with the site's own tests below it is tested, with a note", () => {
  const result = quickly('site.js', `function f(input) {${ENEMY_RIGHT.arithmetic}}\nTest.assertEquals(f(['1']), 0);`);
  expect(result).toMatchObject({ exit: 0, stderr: expect.stringContaining('Test is not defined') });
});

test.each([
  ['two.js', 'function a() {}\nfunction b() {}', /--function NAME; the file has a, b/],
  ['broken.js', 'function a() {\n  return );\n}', /broken\.js:2: SyntaxError/],
  ['broken.mjs', 'export function a() {\n  return 1;', /broken\.mjs:2: SyntaxError: Unexpected end/],
  ['none.js', 'const a = 1;', /no function to test/],
  ['mine.py', 'def f(x): pass', /--command/],
])('%s is refused', (name, source, message) => {
  expect(quickly(name, source)).toMatchObject({ exit: 2, stderr: expect.stringMatching(message) });
});

test('--function picks one of several', () => {
  expect(quickly('pick.js', 'function a() {}\nconst b = () => 7;', '--function', 'b').got).toBe(7);
});

test.each([
  [['my own.js'], /would replace the solution/],
  [['--command', 'node "my own.js"'], /would replace the solution/],
  [['my own.js/x'], /cannot read/],
])('the report on %j never replaces the solution', (args, message) => {
  file('my own.js', 'function f() {}');
  expect(tested('enemy', ...args, '-o', './my own.js')).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(join(FOLDER, 'my own.js'), 'utf8')).toBe('function f() {}');
});

test('a program may print other lines, and may end after each answer', () => {
  const result = tested('enemy', '--max-side', '2', '--command', 'read board; echo thinking; echo 0');
  expect(result).toMatchObject({ exit: 1, grid: ['12'], got: 0, printed: 'thinking\n' });
});

test('a program that cannot be run is bad usage, and one that crashes is a report', () => {
  expect(tested('enemy', '--command', './no-such-program').exit).toBe(2);
  expect(tested('enemy', '--command', 'echo oops >&2; exit 5')).toMatchObject({
    exit: 1,
    fault: 'exited',
    printed: 'oops\n',
  });
});

test.skipIf(spawnSync('python3', ['--version']).status !== 0)(
  'the Python program in the docs passes, and fails when broken',
  () => {
    const [, program] = /```python\n([^`]*)```/.exec(
      readFileSync(new URL('../../docs/kata.md', import.meta.url), 'utf8'),
    );
    expect(tested('enemy', '--command', `python3 ${file('mine.py', program)}`, '--max-side', '3').passed).toBe(true);
    const broken = file("it's mine.py", program.replace(', default=0', ', default=None'));
    expect(tested('enemy', broken, '--command', 'python3', '--max-side', '2').mistake.name).toBe('no-enemy');
  },
);
