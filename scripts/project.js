// The scripts in this folder are JavaScript, since they run before anything is installed or built.

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** The module of each export path, within `src`, `dist/lib` and `dist/cjs`. */
export const LIBRARY_ENTRIES = ['index', 'logic/index', 'toggle/index', 'enemy/index', 'draw/index'];

/**
 * @param {string} path relative to the project
 * @returns {any}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}

/**
 * @param {string} folder relative to the project
 * @returns {string[]} all that is in it at any depth, also relative to the project
 */
export function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
}

/**
 * Runs a step, and ends the script if it fails. Its output goes to standard error, which leaves standard output to
 * the results of `npm start` and `npm pack`.
 * @param {string} command
 * @param {string[]} args
 * @param {{ shell?: boolean }} options
 * @returns {void}
 */
export function runStep(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
