import { readdirSync } from 'node:fs';
import { logic } from 'gridwright';
import { expect, test, vi } from 'vitest';
import enemyCases from '../cases/enemy.json';
import logicCases from '../cases/logic.json';
import toggleCases from '../cases/toggle.json';
import { pigeonholeCnf, textOf } from '../support/programs.js';
import { FOLDER, file, fromLines, json, run, shell, start, toLines } from './support.js';

const HOPELESS = textOf(logic.compile(pigeonholeCnf(14)));

test.each([
  ['logic count', logicCases, ({ count }) => ({ count: String(count) })],
  ['toggle solve', toggleCases, ({ moves }) => (moves ? { moves } : { status: 'unsolvable' })],
  ['enemy solve', enemyCases, ({ distance }) => ({ distance })],
])('%s --jsonl answers every case, in order', (args, cases, expected) => {
  const { status, stdout } = run(`${args} --jsonl`, toLines(cases.map(({ grid }, id) => ({ id, grid }))));
  expect(status).toBe(0);
  expect(fromLines(stdout)).toMatchObject(cases.map((each, id) => ({ id, ...expected(each) })));
});

test('a bad record gets an error with its line, and the rest go on', () => {
  const lines = [
    '{"id":"a","grid":["?"]}',
    'nonsense',
    '',
    '[1]',
    '{"id":2}',
    '{"grid":null}',
    '{"grid":[".|3"],"given":["R??"]}',
  ];
  const { status, stdout } = run('logic solve --jsonl', lines.join('\r\n'));
  const error = (line) => ({ status: 'error', message: expect.stringMatching(`^<stdin>:${line}: `) });
  expect(status).toBe(2);
  expect(fromLines(stdout)).toMatchObject([
    { id: 'a', ...error(1) },
    error(2),
    error(4),
    { id: 2, ...error(5) },
    error(6),
    { status: 'unsolvable' },
  ]);
});

test('the exit code tells the worst that happened', () => {
  const [right, wrong, hard, bad] = [
    { grid: ['.|3'], answer: ['BBR'] },
    { grid: ['.|3'], answer: null },
    { grid: HOPELESS, answer: null },
    { grid: ['.'] },
  ];
  const exitCode = (...records) => run('logic check --jsonl --timeout 0.3', toLines(records)).status;
  expect([exitCode(right), exitCode(wrong, right), exitCode(hard, wrong), exitCode(bad, hard, wrong)]).toEqual([
    0, 1, 3, 2,
  ]);
});

test('an id comes back exactly, and records may be in UTF-16', () => {
  const input = Buffer.from('\ufeff{"id": 12345678901234567890123, "grid": ["↓"]}\r\n', 'utf16le');
  expect(run('logic count --jsonl', input).stdout).toBe(
    '{"id":12345678901234567890123,"status":"solved","count":"2"}\n',
  );
});

test('each result comes before the next record is sent', async () => {
  const { child, nextOutput, ended } = start('enemy solve --jsonl');
  for (const id of [1, 2]) {
    child.stdin.write(toLines([{ id, grid: ['12'] }]));
    expect(JSON.parse(await nextOutput())).toMatchObject({ id, distance: 1 });
  }
  child.stdin.end();
  expect(await ended).toEqual([0, null]);
});

test('large output arrives whole, also through a slow pipe', () => {
  const path = file('large.grid', `${'.'.repeat(1500)}\n`.repeat(1500));
  expect(shell(`gridwright logic solve ${path} | (sleep 0.3; wc -c)`).stdout.trim()).toBe(String(1501 * 1500));
  expect(json(`logic solve ${path}`).colors).toEqual(new Array(1500).fill('R'.repeat(1500)));
  expect(json('toggle solve', '0\n1\n'.repeat(70_000)).moves).toHaveLength(70_000);
  expect(json('enemy solve --no-wrap', `1${'0'.repeat(70_000)}2`).path).toHaveLength(70_001);
});

test('a reader that stops early causes no error', () => {
  const line = `set -o pipefail; echo ${'.'.repeat(60)} | gridwright logic list | head -1`;
  expect(shell(line)).toEqual({ status: 0, stdout: `${'R'.repeat(60)}\n`, stderr: '' });
});

test('Ctrl-C ends a search', async () => {
  const { child, nextOutput, ended } = start(
    `logic solve --jsonl ${file('two.jsonl', toLines([{ grid: ['.'] }, { grid: HOPELESS }]))}`,
  );
  await nextOutput();
  child.kill('SIGINT');
  expect(await ended).toEqual([null, 'SIGINT']);
});

test('Ctrl-C leaves no part of an output file', async () => {
  const parts = () => readdirSync(FOLDER).filter((name) => name.includes('many.jsonl'));
  const { child, ended } = start('toggle generate --size 9x9 --seed 1 --count 1000000000 -o many.jsonl');
  await vi.waitFor(() => expect(parts()).toHaveLength(1), { timeout: 60_000 });
  child.kill('SIGINT');
  expect(await ended).toEqual([null, 'SIGINT']);
  expect(parts()).toEqual([]);
});

test('a record brings its labels', () => {
  const { stdout } = shell(
    `echo 'a | b' | gridwright logic compile --json | gridwright logic solve --jsonl --set a=red`,
  );
  expect(JSON.parse(stdout).labels).toEqual({ a: false, b: true });
});

test('-o /dev/stdout adds to a file that the shell is adding to', () => {
  expect(shell('echo old > log; echo 0 | gridwright toggle solve -o /dev/stdout >> log; cat log').stdout).toBe(
    'old\n0\n',
  );
});
