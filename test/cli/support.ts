// These tests run the built command, as a user would. `npm test` builds it first.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/gridwright.cjs', import.meta.url));

export const FOLDER = mkdtempSync(join(tmpdir(), 'gridwright-test-'));
afterAll(() => rmSync(FOLDER, { recursive: true, force: true }));

// Node starts faster without a list of certificates to load, and the tests decide about colour themselves.
const { NODE_EXTRA_CA_CERTS, NO_COLOR, FORCE_COLOR, ...inherited } = process.env;
const ENV = { ...inherited, TERM: 'xterm-256color' };

const wordsOf = (args) => (Array.isArray(args) ? args : args.split(' ').filter(Boolean));

export function file(name, content) {
  writeFileSync(join(FOLDER, name), content);
  return name;
}

function finished(program, args, input, env = {}) {
  const options = { cwd: FOLDER, input, encoding: 'utf8', maxBuffer: 2 ** 28, env: { ...ENV, ...env } };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  return { status, stdout, stderr };
}

export const run = (args, input = '', env = {}) => finished(process.execPath, [COMMAND, ...wordsOf(args)], input, env);

export const json = (args, input = '') => JSON.parse(run(`${args} --json`, input).stdout);

export const toLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const fromLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Runs a line of shell, in which `gridwright` is the command. */
export const shell = (line) =>
  finished('bash', ['-c', `gridwright() { "${process.execPath}" "${COMMAND}" "$@"; }; ${line}`], '');

export const HAS_TERMINAL = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

/** Runs the command with a terminal for its output and its messages. */
export const inTerminal = (args, env = {}) =>
  finished('script', ['-qec', `"${process.execPath}" "${COMMAND}" ${args}`, '/dev/null'], '', env);

export function start(args, env = {}) {
  const child = spawn(process.execPath, [COMMAND, ...wordsOf(args)], { cwd: FOLDER, env: { ...ENV, ...env } });
  const nextOutput = async () => String((await once(child.stdout, 'data'))[0]);
  return { child, nextOutput, ended: once(child, 'exit') };
}
