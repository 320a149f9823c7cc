import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FOLDER, file, run, shell } from './support.js';

file('good.grid', '.|3\n');
file('typo.grid', '.|3\n.0.\n');
file('toggle.txt', '10\n01\n');
file('binary.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]));
truncateSync(join(FOLDER, file('huge.txt', '')), 513 * 2 ** 20);

test.each([
  ['logic solve typo.grid', '', /^error: typo\.grid:2:2: .*letter O.*\n {2}\.0\.\n {3}\^\n$/],
  ['logic solve', '', /<stdin>.*no grid/],
  ['logic solve missing.grid', '', /missing\.grid: .*no such file/],
  ['logic solve . --jsonl', '', /is a folder/],
  ['logic solve .', '', /is a folder/],
  ['logic solve binary.png', '', /binary/],
  ['logic solve binary.png --jsonl', '', /binary/],
  ['toggle solve huge.txt', '', /512 MiB/],
  ['logic check good.grid -', 'RB', /2x1, but the program is 3x1/],
  ['logic solve', '{"grid":[".|3"],"given":["R??"]}', /--jsonl/],
  ['logic check', '.', /only one input/],
  ['logic solve good.grid --set x=blue', '', /no label "x"/],
  ['logic solve good.grid --set x', '', /NAME=blue/],
  ['logic solve good.grid --timeout soon', '', /number of seconds/],
  ['logic list good.grid --limit 0', '', /at least 1/],
  ['logic solve good.grid -o nowhere/out.txt', '', /nowhere\/out\.txt: cannot write/],
  ['logic render good.grid -o picture.gif', '', /\.svg or \.png/],
  ['logic generate --size 1x1 --seed 1 --unique', '', /1x1/],
  ['toggle generate --size 9000x9000 --seed 1', '', /too large/],
  ['toggle generate --size 9', '', /WIDTHxHEIGHT/],
  ['toggle check toggle.txt -', '0 9', /<stdin>:1:3: there is no move 9/],
  ['logic slove', '', /Did you mean solve/],
  ['togle solve', '', /Did you mean toggle/],
  ['count', '', /gridwright logic count/],
  ['', '', /Usage:/],
])('%s is refused with one message', (args, input, message) => {
  const { status, stdout, stderr } = run(args, input);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [`yes ${'01'.repeat(500)}`, /too large|limit/],
  ['cat /dev/zero', /binary/],
])('endless standard input is refused (%#)', (source, message) => {
  expect(shell(`${source} | gridwright toggle solve`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test('a note goes to standard error, and leaves the result clean', () => {
  expect(run('toggle solve', 'Level 10\n10\n01\n')).toEqual({
    status: 0,
    stdout: '0 2\n',
    stderr: expect.stringMatching(/^note: .*Level 10/),
  });
});

test("a file's name can't command the terminal", () => {
  expect(run(['logic', 'solve', '\x1b[2J']).stderr).toContain('\\u001b[2J');
});

test('an output file is left as it was when the work fails', () => {
  const before = [...readdirSync(FOLDER), file('kept.txt', 'precious')].sort();
  expect(run('logic solve typo.grid -o kept.txt').status).toBe(2);
  expect(run('logic list --timeout 0.3 -o kept.txt', '.'.repeat(60)).status).toBe(3);
  expect(readFileSync(join(FOLDER, 'kept.txt'), 'utf8')).toBe('precious');
  expect(run('logic solve good.grid -o kept.txt')).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(join(FOLDER, 'kept.txt'), 'utf8')).toBe('BBR\n');
  expect(readdirSync(FOLDER).sort()).toEqual(before);
});
