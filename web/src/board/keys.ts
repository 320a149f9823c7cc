import type { Tile } from 'gridwright/logic';
import { type Controls, Drag } from './controls.js';

export interface Keyboard {
  readonly controls: Controls;
  readonly cursor: Tile;
  /** Puts the cursor on or near a tile, and brings it into view. */
  goTo(tile: Tile): void;
  zoom(factor: number): void;
  fit(): void;
}

export const ZOOM_STEP = 1.5;
const LONG_STEP = 10;

export const ARROWS: Readonly<Record<string, Tile | undefined>> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** Does with keys all that a pointer does: Enter is a click, and the arrows with Shift are a drag. */
export class Keys {
  private drag?: Drag;

  constructor(private readonly keyboard: () => Keyboard) {}

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const drags = arrow && event.shiftKey;
    if (!drags) this.release();
    const { controls, cursor, goTo } = this.keyboard();
    const next = drags || (isShortcut(event) && !arrow) ? undefined : controls.key(event.key, cursor);
    if (next) goTo(next);
    else if (arrow && !event.altKey) this.step(arrow, event);
    else if (isShortcut(event) || !this.command(event)) return;
    event.preventDefault();
  };

  readonly onKeyUp = (event: KeyboardEvent): void => {
    if (event.key === 'Shift') this.release();
  };

  readonly release = (): void => {
    this.drag = undefined;
  };

  private step(arrow: Tile, event: KeyboardEvent): void {
    const { controls, cursor, goTo } = this.keyboard();
    if (event.shiftKey) this.drag ??= new Drag(controls.press(false), cursor);
    const from = this.drag?.end ?? cursor;
    const length = event.ctrlKey || event.metaKey ? LONG_STEP : 1;
    const to = { row: from.row + arrow.row * length, col: from.col + arrow.col * length };
    this.drag?.moveTo(to);
    goTo(to);
  }

  private command({ key, shiftKey }: KeyboardEvent): boolean {
    const { controls, cursor, zoom, fit } = this.keyboard();
    if (key === 'Enter' || key === ' ') controls.press(shiftKey)([cursor]);
    else if (key === '+' || key === '=') zoom(ZOOM_STEP);
    else if (key === '-') zoom(1 / ZOOM_STEP);
    else if (key === 'Home') fit();
    else return false;
    return true;
  }
}

/** On many layouts `|` and `]` are typed with AltGr, which Windows reports as Ctrl with Alt. */
function isShortcut({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (ctrlKey && !altKey);
}
