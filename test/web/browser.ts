import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { HANG_MS, Playground } from './playground.js';

export const SITE = process.env.GRIDWRIGHT_SITE ?? fileURLToPath(new URL('../../dist/web', import.meta.url));
/** The page is served from deep in a site, as a static host might. */
export const PREFIX = '/some/where/else/';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
const HOW_TO_GET =
  'Install Chromium (on Debian: apt-get install chromium), or set GRIDWRIGHT_CHROMIUM to the path of Chromium or Chrome.';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.GRIDWRIGHT_CHROMIUM || onPath.find((path) => existsSync(path));
}

export function fileOf(pathname) {
  return join(SITE, pathname.slice(PREFIX.length) || 'index.html');
}

function serve(request, response) {
  const { pathname } = new URL(request.url, 'http://localhost');
  const file = fileOf(pathname);
  if (!pathname.startsWith(PREFIX) || !existsSync(file)) response.writeHead(404).end();
  else response.writeHead(200, { 'content-type': TYPES[extname(file)] }).end(readFileSync(file));
}

/**
 * Declares tests that drive the built page. They get `open`, which starts a new user with empty storage. Every test
 * also fails if its page throws, logs an error, or asks for anything outside the page's own folder.
 */
export function describeInBrowser(name, declare) {
  const executablePath = findChromium();
  if (!executablePath) {
    test(name, ({ skip }) => {
      if (process.env.CI === 'true') throw new Error(`CI must run the browser tests. ${HOW_TO_GET}`);
      process.stderr.write(`Skipped the browser tests of ${name}. ${HOW_TO_GET}\n`);
      skip(HOW_TO_GET);
    });
    return;
  }
  describe(name, () => {
    const server = createServer(serve);
    let browser: Browser;
    beforeAll(async () => {
      if (!existsSync(fileOf(PREFIX))) throw new Error('The playground is not built. Run: npm run build');
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      browser = await chromium.launch({ executablePath, args: FLAGS });
    });
    afterAll(async () => {
      await browser?.close();
      server.close();
    });
    declare((hash, options) => open(browser, `http://127.0.0.1:${server.address().port}${PREFIX}`, hash, options));
  });
}

function keepLatestNotice() {
  new MutationObserver(() => {
    window.latestNotice = document.querySelector('.notice')?.textContent ?? window.latestNotice;
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

async function open(browser, home, hash = '', { storage = {}, ...options } = {}) {
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    storageState: {
      cookies: [],
      origins: localStorage.length > 0 ? [{ origin: new URL(home).origin, localStorage }] : [],
    },
    ...options,
  });
  context.setDefaultTimeout(HANG_MS);
  await context.addInitScript(keepLatestNotice);
  const [requests, faults] = [[], []];
  context.on('request', (request) => requests.push(request.url()));
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
    expect(requests.filter((url) => !url.startsWith(home) && !url.startsWith('blob:'))).toEqual([]);
  });
  const playground = new Playground(await context.newPage(), home, requests);
  await playground.visit(hash);
  return playground;
}
