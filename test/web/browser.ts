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

/** Each new window would load pages for its own toolbar, and a spare process, at more cost than most tests have. */
const COSTLY_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
];
/** Playwright turns these off too, but a second `--disable-features` replaces its own. */
const MEDDLING_FEATURES = [
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'OptimizationHints',
  'PaintHolding',
  'Translate',
];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  `--disable-features=${[...COSTLY_FEATURES, ...MEDDLING_FEATURES]}`,
];
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.wasm': 'application/wasm',
};

const BROWSERS = {
  Chromium: {
    names: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'],
    variable: 'GRIDWRIGHT_CHROMIUM',
  },
  Firefox: { names: ['firefox-esr', 'firefox', 'firefox.exe'], variable: 'GRIDWRIGHT_FIREFOX' },
};

/** Declares tests that need a browser and are given its path. Without one they are skipped, but not in CI. */
export function describeWith(browser, name, declare) {
  const { names, variable } = BROWSERS[browser];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env[variable] || onPath.find((path) => existsSync(path));
  if (executablePath) return describe(name, () => declare(executablePath));
  const howToGet = `Install ${browser} (on Debian: apt-get install ${names[0]}), or set ${variable} to its path.`;
  test(name, ({ skip }) => {
    if (process.env.CI === 'true') throw new Error(`CI must run the browser tests. ${howToGet}`);
    process.stderr.write(`Skipped the browser tests of ${name}. ${howToGet}\n`);
    skip(howToGet);
  });
}

export function fileOf(pathname) {
  return join(SITE, pathname.slice(PREFIX.length) || 'index.html');
}

/** Serves the built page on loopback. A test may take the site `down`, or `alter` the files that it sends. */
export async function startSite() {
  if (!existsSync(fileOf(PREFIX))) throw new Error('The playground is not built. Run: npm run build');
  const site = { down: false, alter: (_, bytes) => bytes };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = fileOf(pathname);
    if (site.down) request.destroy();
    else if (!pathname.startsWith(PREFIX) || !existsSync(file)) response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': TYPES[extname(file)] }).end(site.alter(file, readFileSync(file)));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return Object.assign(site, {
    home: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    close: () => server.close(),
  });
}

/**
 * Declares tests that drive the built page. They get `open`, which starts a new user with empty storage. Every test
 * also fails if its page throws, logs an error, or asks for anything outside the page's own folder.
 */
export function describeInBrowser(name, declare) {
  describeWith('Chromium', name, (executablePath) => {
    let site: Awaited<ReturnType<typeof startSite>>;
    let browser: Browser;
    beforeAll(async () => {
      site = await startSite();
      browser = await chromium.launch({ executablePath, args: FLAGS });
    });
    afterAll(async () => {
      await browser?.close();
      site?.close();
    });
    declare(async (hash, options) => Object.assign(await open(browser, site.home, hash, options), { site }));
  });
}

function keepLatestNotice() {
  new MutationObserver(() => {
    window.latestNotice = document.querySelector('.notice')?.textContent ?? window.latestNotice;
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

async function open(browser, home, hash = '', { storage = {}, tolerated = /$^/, ...options } = {}) {
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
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
    expect(faults.filter((fault) => !tolerated.test(fault))).toEqual([]);
    expect(requests.filter((url) => !url.startsWith(home) && !url.startsWith('blob:'))).toEqual([]);
  });
  const playground = new Playground(await context.newPage(), home, requests);
  await playground.visit(hash);
  return playground;
}
