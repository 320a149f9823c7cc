// `npm start`: runs the command with the arguments given, or else solves an example of each puzzle.

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, readJson } from './project.js';

const EXAMPLES = [
  ['logic', 'solve', 'examples/first.grid'],
  ['toggle', 'solve', 'examples/toggle.txt'],
  ['enemy', 'solve', 'examples/enemy.txt'],
];

/**
 * @param {string[]} args
 * @param {string} cwd
 * @returns {number} the exit code
 */
function gridwright(args, cwd) {
  const command = join(ROOT, readJson('package.json').bin.gridwright);
  return spawnSync(process.execPath, [command, ...args], { cwd, stdio: 'inherit' }).status ?? 130;
}

const args = process.argv.slice(2);
if (args.length > 0) {
  // npm moves to the project's root; file names are meant from where it was called.
  process.exitCode = gridwright(args, process.env.INIT_CWD ?? ROOT);
} else {
  for (const example of EXAMPLES) {
    console.log(`$ gridwright ${example.join(' ')}`);
    process.exitCode ||= gridwright(example, ROOT);
    console.log();
  }
  console.log('Next: "npm start -- --help", or "npm start -- serve" for the playground.');
}
