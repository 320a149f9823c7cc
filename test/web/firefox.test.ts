import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { describeWith, startSite } from './browser.js';
import { editing, eventually, HANG_MS, linkTo, pigeonhole } from './playground.js';

// Playwright drives only a Firefox of its own making. Puppeteer drives any, over WebDriver BiDi.

describeWith('Firefox', 'the main paths in Firefox', (executablePath) => {
  let site: Awaited<ReturnType<typeof startSite>>;
  let browser: Browser;
  let page: Page;
  const faults = [];

  beforeAll(async () => {
    site = await startSite();
    browser = await launch({ browser: 'firefox', executablePath, timeout: HANG_MS });
    [page] = await browser.pages();
    page.setDefaultTimeout(HANG_MS);
    page.on('pageerror', (error) => faults.push(String(error)));
    await page.setViewport({ width: 1280, height: 800 });
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });

  const shows = (expected) => eventually(() => page.evaluate(() => document.body.textContent)).toMatch(expected);
  const press = async (name) => (await page.waitForSelector(`::-p-xpath(//button[starts-with(., "${name}")])`)).click();

  async function visit(hash) {
    const before = faults.length;
    await page.goto('about:blank');
    await page.goto(site.home + hash);
    // Firefox reports a download that leaving the page has cut off as the service worker's fault.
    faults.push(...faults.splice(before).filter((fault) => !fault.includes('A ServiceWorker intercepted')));
  }

  async function drag(...tiles) {
    const { left, top, camera } = await page.$eval('.board canvas', (canvas) => {
      const { left, top } = canvas.getBoundingClientRect();
      return { left, top, camera: canvas.dataset.camera };
    });
    const [x, y, size] = camera.split(' ').map(Number);
    for (const [at, [row, col]] of tiles.entries()) {
      await page.mouse.move(left + x + (col + 0.5) * size, top + y + (row + 0.5) * size);
      if (at === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }

  async function withControl(key) {
    const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  }

  test('a grid is drawn, cut, pasted, played, shared and saved', async () => {
    await visit(editing('....', '....'));
    await shows('256 solutions');
    await drag([0, 0], [0, 2]);
    await shows('64 solutions');
    await withControl('a');
    await withControl('x');
    await shows('256 solutions');
    await withControl('v');
    await shows('64 solutions');
    await press('Play');
    await drag([0, 0]);
    await press('Hint');
    await shows('Make it blue');
    await press('Make it blue');
    await press('Make it mine');
    await visit('#logic');
    await shows('6 tiles to go');
    await press('Share');
    const link = await page.waitForFunction(() => document.querySelector('dialog input[readonly]')?.value);
    await visit(new URL(await link.jsonValue()).hash);
    await shows('8 tiles to go');
  });

  test('a formula is typed and compiled, and the SAT engine refutes it', async () => {
    await visit(editing('.'));
    await press('Formula');
    await (await page.waitForSelector('.cm-content')).click();
    await withControl('a');
    await page.keyboard.type('a ^ b');
    await withControl('Enter');
    await shows(/solvable exactly.*2 solutions/s);
    await page.evaluate((formula) => localStorage.setItem('gridwright/formula', formula), pigeonhole(6));
    await visit(editing('.'));
    await press('Formula');
    await press('Compile');
    await shows('No solution');
  });

  test('the other two puzzles are played, offline', { retry: 2 }, async () => {
    await visit('#enemy');
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.down = true;
    await visit(linkTo('toggle', { grid: '00\n11' }));
    await shows('2 zeros to go');
    await drag([0, -1]);
    await shows('Solved, in the fewest moves!');
    await visit(linkTo('enemy', { grid: '100200' }));
    await shows('Distance 3');
    await drag([0, 0], [0, 2]);
    await shows('Distance 1');
  });
});
