import { readFile } from 'node:fs/promises';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect } from 'vitest';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A limit that only catches a hang. */
export const HANG_MS = 120_000;

const RESTING_MS = 200;

/** Waits until a value is as expected. */
export const eventually = (read) => expect.poll(read, { timeout: HANG_MS, interval: 20 });

/** Makes a link as docs/playground.md describes it, with none of the page's own code. */
export function linkTo(puzzle, fields) {
  return `#${puzzle}/1/${deflateSync(JSON.stringify(fields)).toString('base64url')}`;
}

export function fieldsOf(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split('/').at(-1), 'base64url')));
}

/** The page, as a user finds their way around it. Tiles are `[row, col]`. */
export class Playground {
  constructor(page, home, requests) {
    Object.assign(this, { page, home, requests, board: page.getByRole('application') });
  }

  /** Loads the page afresh. */
  async visit(hash) {
    await this.page.goto('about:blank');
    await this.follow(hash);
    await this.board.waitFor();
  }

  /** Changes the address of the open page. The page may not have caught up when this returns. */
  async follow(hash) {
    await this.page.goto(this.home + hash);
  }

  async inNewTab(hash) {
    const tab = new Playground(await this.page.context().newPage(), this.home, this.requests);
    await tab.visit(hash);
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.board.waitFor();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the results that screen readers are told have settled, and say this. */
  async says(expected) {
    const settled = this.page.locator('main:not(:has([aria-busy=true])) [role=status]');
    await eventually(async () => {
      // On a slow machine the page's patience may run out.
      const impatient = this.page.locator('.pending', { hasText: 'taking long' }).getByRole('button');
      await impatient.evaluateAll((buttons) => buttons[0]?.click());
      return (await settled.allInnerTexts()).join(' ').replace(/\s+/g, ' ');
    }).toMatch(expected);
  }

  /** Waits until the latest message says this, even if it has faded since. */
  async noted(expected) {
    await eventually(() => this.page.evaluate(() => window.latestNotice ?? '')).toMatch(expected);
  }

  async shows(expected, selector = 'body') {
    await eventually(() => this.page.locator(selector).innerText()).toMatch(expected);
  }

  async camera() {
    // Two frames let a change of layout reach the board.
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const [x, y, tileSize] = (await this.board.getAttribute('data-camera')).split(' ').map(Number);
    return { x, y, tileSize };
  }

  async pointsOf(...tiles) {
    await this.board.scrollIntoViewIfNeeded();
    const { x, y, tileSize } = await this.camera();
    const box = await this.board.boundingBox();
    return tiles.map(([row, col]) => ({
      x: box.x + x + (col + 0.5) * tileSize,
      y: box.y + y + (row + 0.5) * tileSize,
    }));
  }

  async hover(tile) {
    const [{ x, y }] = await this.pointsOf(tile);
    await this.page.mouse.move(x, y);
  }

  async click(...tiles) {
    for (const { x, y } of await this.pointsOf(...tiles)) await this.page.mouse.click(x, y);
  }

  async drag(...tiles) {
    const [first, ...rest] = await this.pointsOf(...tiles);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  /** Each frame holds a point for each finger. */
  async touch(...frames) {
    const client = await this.page.context().newCDPSession(this.page);
    for (const [at, points] of frames.entries()) {
      const touchPoints = points.map((point, id) => ({ ...point, id }));
      await client.send('Input.dispatchTouchEvent', { type: at === 0 ? 'touchStart' : 'touchMove', touchPoints });
    }
    // A finger that lifts on the move starts a fling, and Chromium spends the next tap on stopping it.
    if (frames.length > 1) await this.page.waitForTimeout(RESTING_MS);
    await client.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** The red, green and blue on the canvas near the top left corner of a tile, clear of its glyph. */
  async paintOn([row, col]) {
    const { x, y, tileSize } = await this.camera();
    const point = [x + (col + 0.16) * tileSize, y + (row + 0.16) * tileSize];
    return this.board.evaluate((canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data], point);
  }

  /** The colours that the canvas shows along a row of Grid logic. */
  async colorsOn(row, width) {
    let colors = '';
    for (let col = 0; col < width; col++) {
      const [red, , blue] = await this.paintOn([row, col]);
      colors += Math.abs(red - blue) < 40 ? '?' : red > blue ? 'R' : 'B';
    }
    return colors;
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.board.focus();
    await this.keys('ControlOrMeta+v');
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [name, [...bytes]],
    );
    await this.board.dispatchEvent('drop', { dataTransfer });
  }

  async resize(width, height) {
    await this.page.getByLabel('Width').fill(String(width));
    await this.page.getByLabel('Height').fill(String(height));
    await this.press('Resize');
  }

  /** Opens a dialog, reads something in it, and closes it. */
  async inDialog(name, read) {
    await this.button(name).dispatchEvent('click');
    const result = await read(this.page.getByRole('dialog', { name }));
    await this.keys('Escape');
    await this.page.locator('dialog').waitFor({ state: 'detached' });
    return result;
  }

  /** The grid as it would be exported, a line each. */
  async lines() {
    const text = await this.inDialog('Export', (dialog) => dialog.getByLabel('Grid as text').inputValue());
    return text.trimEnd().split('\n');
  }

  async shareLink({ challenge = false } = {}) {
    return this.inDialog('Share', async (dialog) => {
      if (challenge) await dialog.getByLabel('As a puzzle to play').check();
      await dialog.getByRole('button', { name: 'Copy link' }).click();
      await dialog.getByText('Copied.').waitFor();
      return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash;
    });
  }

  async download(format) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(format)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
