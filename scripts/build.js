// Builds the library, the command and the playground into dist/. With --if-stale, only after a change.
// With --command, the command alone.

import { copyFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, LIBRARY_ENTRIES, ROOT, readJson, runStep } from './project.js';

const SOURCE_FOLDERS = ['src', 'web', 'examples', 'scripts'];
const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.lib.json'];
const BUILT_LAST = 'dist/web/index.html';

/**
 * @param {string} path
 * @returns {number}
 */
function modifiedAt(path) {
  return statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @returns {boolean} */
function isStale() {
  const builtAt = modifiedAt(BUILT_LAST);
  return [...SETTINGS, ...SOURCE_FOLDERS.flatMap(filesIn)].some((path) => modifiedAt(path) >= builtAt);
}

/**
 * @param {string} name of the package
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
function runTool(name, program, args) {
  const { bin } = readJson(`node_modules/${name}/package.json`);
  runStep(process.execPath, [join(ROOT, 'node_modules', name, bin[program]), ...args]);
}

/**
 * Fits the declarations to users' compilers, and copies them to where they count as CommonJS.
 * @returns {void}
 */
function finishDeclarations() {
  const library = join(ROOT, 'dist/lib');
  copyFileSync(join(ROOT, 'src/platform.d.ts'), join(library, 'platform.d.ts'));
  for (const entry of LIBRARY_ENTRIES) {
    const reference = `/// <reference path="${entry.includes('/') ? '..' : '.'}/platform.d.ts" />\n`;
    rewrite(`dist/lib/${entry}.d.ts`, (text) => reference + text);
  }
  // The compiler infers a type argument for typed arrays, which TypeScript before 5.7 refuses.
  for (const path of filesIn('dist/lib').filter((path) => path.endsWith('.d.ts')))
    rewrite(path, (text) => text.replace(/(\d(?:Clamped)?Array)<ArrayBuffer(?:Like)?>/g, '$1'));
  cpSync(library, join(ROOT, 'dist/cjs'), { recursive: true, filter: (path) => !path.endsWith('.js') });
}

/**
 * @param {string} path
 * @param {(text: string) => string} change
 * @returns {void}
 */
function rewrite(path, change) {
  writeFileSync(join(ROOT, path), change(readFileSync(join(ROOT, path), 'utf8')));
}

if (process.argv.includes('--command')) {
  await (await import('./bundles.js')).bundleCommand();
} else if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building…');
  const { bundleCommand, bundleInlineEngine, bundleLibrary } = await import('./bundles.js');
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  runTool('typescript', 'tsc', ['-p', 'tsconfig.lib.json']);
  finishDeclarations();
  await Promise.all([bundleCommand(), bundleLibrary(), bundleInlineEngine()]);
  runTool('vite', 'vite', ['build', 'web', '--logLevel', 'warn']);
}
