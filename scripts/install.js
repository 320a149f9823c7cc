// Installs the dependencies, if one is missing or is not the locked version.

import { readJson, runStep } from './project.js';

const { dependencies, devDependencies } = readJson('package.json');
const locked = readJson('package-lock.json').packages;

/**
 * @param {string} name
 * @returns {boolean}
 */
function isInstalled(name) {
  try {
    return readJson(`node_modules/${name}/package.json`).version === locked[`node_modules/${name}`].version;
  } catch {
    return false;
  }
}

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing dependencies…');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  runStep('npm', args, { shell: process.platform === 'win32' });
}
