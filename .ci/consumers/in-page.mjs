// Bundles the program for a page with no more settings than its entry and its output, and runs it in Chromium.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { chromium } from 'playwright-core';
import webpack from 'webpack';

/** The SAT engine is larger than this, and all the rest together is smaller. */
const ENGINE_BYTES = 1_200_000;

writeFileSync('page.js', "import * as program from './program.mjs'; globalThis.program = program;");
writeFileSync('required.js', "globalThis.program = require('./program.cjs');");

async function withEsbuild(entry, outdir, settings) {
  const { warnings } = await esbuild.build({ entryPoints: { main: entry }, bundle: true, outdir, ...settings });
  assert.deepEqual(warnings, []);
}

async function withWebpack(entry, outdir) {
  const stats = await promisify(webpack)({ entry: `./${entry}`, output: { path: resolve(outdir) } });
  const { errors, warnings } = stats.toJson();
  assert.deepEqual([...errors, ...warnings.filter(({ moduleName }) => moduleName)], []);
}

const BUNDLES = [
  { name: 'esbuild', build: (outdir) => withEsbuild('page.js', outdir) },
  { name: 'esbuild-require', build: (outdir) => withEsbuild('required.js', outdir) },
  {
    name: 'esbuild-split',
    build: (outdir) => withEsbuild('page.js', outdir, { format: 'esm', splitting: true }),
    type: 'module',
    splits: true,
  },
  { name: 'webpack', build: (outdir) => withWebpack('page.js', outdir), splits: true },
];

const browser = await chromium.launch({ executablePath: process.argv[2] });
try {
  for (const { name, build, type = 'text/javascript', splits } of BUNDLES) {
    await build(name);
    writeFileSync(
      `${name}/index.html`,
      `<!doctype html><meta charset="utf-8"><script type="${type}" src="main.js"></script>`,
    );
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(name, error));
    let loaded = 0;
    await page.route('**', (route) => {
      const path = `.${new URL(route.request().url()).pathname}`;
      loaded += readFileSync(path).length;
      return route.fulfill({ path });
    });
    await page.goto(`http://localhost/${name}/index.html`);
    await page.evaluate('program.useWithoutEngine()');
    if (splits) assert.ok(loaded < ENGINE_BYTES, `${name} loads ${loaded} bytes before any search`);
    await page.evaluate('program.useEngine()');
    assert.ok(loaded > ENGINE_BYTES, `${name} never loads the engine`);
  }
} finally {
  await browser.close();
}
