import { readFile } from 'node:fs/promises';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect } from 'vitest';

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
/** What a browser leaves of a phone's screen. */
export const PHONE = phone(390, 664);
export const SMALL_PHONE = phone(320, 568);

/** A limit that only catches a hang. */
export const HANG_MS = 120_000;

const RESTING_MS = 200;
const [TAP_SECONDS, HOLD_SECONDS] = [0.05, 0.6];

/** Waits until a value is as expected. */
export const eventually = (read) => expect.poll(read, { timeout: HANG_MS, interval: 50 });

/** Makes a link as docs/playground.md describes it, with none of the page's own code. */
export function linkTo(puzzle, fields) {
  return `#${puzzle}/1/${deflateSync(JSON.stringify(fields)).toString('base64url')}`;
}

export const editing = (...rows) => linkTo('logic', { program: rows.join('\n') });
export const playing = (...rows) => linkTo('logic', { program: rows.join('\n'), playing: true });
export const saveOf = (state) => JSON.stringify({ version: 1, state });

export function fieldsOf(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split('/').at(-1), 'base64url')));
}

/** One pigeon more than there are holes: a search takes exponentially long to find that out. */
export function pigeonhole(holes) {
  const pigeons = [...Array(holes + 1).keys()];
  const places = [...Array(holes).keys()];
  const housed = pigeons.map((pigeon) => places.map((hole) => `p${pigeon}h${hole}`).join(' | '));
  const apart = places.flatMap((hole) =>
    pigeons.flatMap((a) => pigeons.slice(0, a).map((b) => `!p${a}h${hole} | !p${b}h${hole}`)),
  );
  return [...housed, ...apart].map((clause) => `(${clause})`).join(' & ');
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
    await this.gesture(frames, TAP_SECONDS);
  }

  async hold(tile) {
    await this.gesture([await this.pointsOf(tile)], HOLD_SECONDS);
  }

  /** A touch that stays put is stamped with its length, so that a slow machine can't make a tap into a hold. */
  async gesture(frames, seconds) {
    const client = await this.page.context().newCDPSession(this.page);
    const timestamp = Date.now() / 1000;
    for (const [at, points] of frames.entries()) {
      const touchPoints = points.map((point, id) => ({ ...point, id }));
      const type = at === 0 ? 'touchStart' : 'touchMove';
      await client.send('Input.dispatchTouchEvent', { type, touchPoints, ...(at === 0 && { timestamp }) });
    }
    // A finger that lifts on the move starts a fling, and Chromium spends the next tap on stopping it.
    if (frames.length > 1) await this.page.waitForTimeout(RESTING_MS);
    await client.send('Input.dispatchTouchEvent', {
      type: 'touchEnd',
      touchPoints: [],
      ...(frames.length === 1 && { timestamp: timestamp + seconds }),
    });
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

  async formula(text) {
    await this.press('Formula');
    await this.page.getByRole('textbox', { name: 'Formula' }).fill(text);
  }

  async resize(width, height) {
    if (await this.button('Grid').count()) await this.press('Grid');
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

  /** All of the state, as a link holds it. */
  async fields() {
    return fieldsOf(await this.shareLink({ challenge: false }));
  }

  async shareLink({ challenge } = {}) {
    return this.inDialog('Share', async (dialog) => {
      const choice = dialog.getByLabel('As a puzzle to play');
      if (challenge !== undefined && (await choice.count())) await choice.setChecked(challenge);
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
