// Builds the library, the command and the playground into dist/. With --if-stale, only after a change.
// With --command, the command alone.

import { chmodSync, copyFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ROOT, readJson, runStep } from './project.js';

const SOURCE_FOLDERS = ['src', 'web', 'examples'];
const SETTINGS = ['package.json', 'package-lock.json', 'scripts/build.js', 'tsconfig.lib.json'];
/** What nearly every run of the command needs. One file loads faster than a dozen. */
const CORE = /src.(grid.|logic.(circuit.|sat.|solve.|\w+\.ts))/;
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
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const builtAt = modifiedAt(BUILT_LAST);
  return [...SETTINGS, ...sources].some((path) => modifiedAt(path) >= builtAt);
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
 * Commander loads `child_process` for subcommands that are programs of their own. We have none, and it is slow to load.
 * @type {import('rolldown').Plugin}
 */
const withoutChildProcess = {
  name: 'commander-without-child-process',
  transform: (code, id) =>
    /node_modules.commander/.test(id) ? code.replace("require('node:child_process')", '{}') : null,
};

/**
 * The command is bundled, with Commander, as CommonJS because Node starts that faster than ES modules, and start-up is most of the time
 * that a small puzzle takes. Each verb is a chunk of its own.
 * @returns {Promise<void>}
 */
async function bundleCommand() {
  const { build } = await import('rolldown');
  const { bin, dependencies } = readJson('package.json');
  await build({
    cwd: ROOT,
    input: { [basename(bin.gridwright, '.cjs')]: 'src/cli/main.ts', 'rival-thread': 'src/cli/rival-thread.ts' },
    platform: 'node',
    external: Object.keys(dependencies),
    plugins: [withoutChildProcess],
    output: {
      dir: dirname(bin.gridwright),
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      strict: true,
      comments: false,
      codeSplitting: { groups: [{ name: 'core', test: CORE }] },
    },
  });
  copyFileSync(join(ROOT, 'node_modules/commander/LICENSE'), join(ROOT, dirname(bin.gridwright), 'LICENSE.commander'));
  chmodSync(join(ROOT, bin.gridwright), 0o755);
}

if (process.argv.includes('--command')) {
  await bundleCommand();
} else if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building…');
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  runTool('typescript', 'tsc', ['-p', 'tsconfig.lib.json']);
  await bundleCommand();
  runTool('vite', 'vite', ['build', 'web', '--logLevel', 'warn']);
}
