// What the first release (commit 6654865) offered, as recorded from it. Later versions may add, and never take away.

import { createHash } from 'node:crypto';
import * as gridwright from 'gridwright';
import { describe, expect, test } from 'vitest';
import released from '../cases/release-1.json';
import { file, fromLines, json, run, toLines } from '../cli/support.js';

const MODULES = { gridwright, ...gridwright };

for (const [name, content] of Object.entries(released.files)) file(name, content);

/** Wording, pictures and a choice among right answers may change, so only their type is recorded. */
const loosened = (recorded) =>
  JSON.parse(JSON.stringify(recorded), (_, value) =>
    typeof value === 'string' && value.startsWith('any ') ? expect.any(globalThis[value.slice(4)]) : value,
  );

const fingerprint = (rows) => createHash('sha1').update(rows.join('\n')).digest('hex').slice(0, 16);

test.each(Object.entries(released.exports))('%s keeps its exports', (name, names) => {
  expect(Object.keys(MODULES[name])).toEqual(expect.arrayContaining(names));
});

test.each(Object.entries(released.flags))('%s keeps its flags', (verb, flags) => {
  expect(run(`${verb} --help`).stdout.split(/[\s,]+/)).toEqual(expect.arrayContaining(flags.split(' ')));
});

test.each(released.calls)('$args on $input keeps its exit code and fields', ({ args, input, exit, json: fields }) => {
  const { status, stdout } = run(`${args} --json`, input);
  expect(status).toBe(exit);
  if (fields) expect(JSON.parse(stdout)).toMatchObject(loosened(fields));
});

test('records keep their fields and exit codes', () => {
  const { status, stdout } = run('logic solve --jsonl', toLines([{ id: 1, grid: ['.|3'] }, { grid: ['x'] }]));
  expect(status).toBe(2);
  expect(fromLines(stdout)).toMatchObject([
    { id: 1, status: 'solved', colors: ['BBR'] },
    { status: 'error', code: 'unknown-symbol', message: expect.any(String) },
  ]);
});

test('giving up keeps its fields and exit code', () => {
  const { status, stdout } = run('logic generate --size 400x400 --difficulty hard --seed 1 --timeout 1e-9 --json');
  expect([status, JSON.parse(stdout)]).toMatchObject([3, { status: 'unknown', reason: 'timeout' }]);
});

describe('a seed keeps its puzzle', () => {
  test.each(released.seeds)('$puzzle $options', async ({ puzzle, options, sha1 }) => {
    expect(fingerprint((await MODULES[puzzle].generate(options)).grid)).toBe(sha1);
  });

  test.each(released.seeds.filter(({ options }) => options.width === 8))('in the command: $options', (recorded) => {
    const { width, height, wrap, ...options } = recorded.options;
    const flags = Object.entries(options).map(([name, value]) => `--${name} ${value === true ? '' : value}`);
    if (wrap === false) flags.push('--no-wrap');
    const { grid } = json(`${recorded.puzzle} generate --size ${width}x${height} ${flags.join(' ')}`);
    expect(fingerprint(grid)).toBe(recorded.sha1);
  });
});
