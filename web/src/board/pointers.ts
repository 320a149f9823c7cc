import type { Tile } from 'gridwright/logic';
import { sameTile } from '../state/rows.js';
import type { Point } from './camera.js';
import { Drag, type Stroke } from './controls.js';

/** What pointers and keys act on. */
export interface Stage {
  tileAt(point: Point): Tile;
  /** Whether every press pans. One beside the tiles that the board covers always does. */
  readonly pans: boolean;
  covers(tile: Tile): boolean;
  press(alternate: boolean): Stroke;
  hover(tile: Tile | undefined): void;
  /** Puts the cursor on a tile, so that it is described. */
  touch(tile: Tile): void;
  move(from: Point, to: Point, factor: number): void;
}

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** A finger that rests this long only reads about its tile. Phones take about as long to see a long press. */
const HOLD_MS = 450;

/** Turns pointer events into strokes, pans and pinches. */
export class Pointers {
  private readonly down = new Map<number, Point>();
  private drag?: Drag;
  /** A finger's stroke waits until it lifts or leaves its tile, since it may be the first half of a pinch. */
  private waiting?: Tile;
  private pressedAt = 0;

  constructor(private readonly stage: () => Stage) {}

  readonly onPointerDown = (event: PointerEvent): void => {
    const stage = this.stage();
    const point = pointOf(event);
    const tile = stage.tileAt(point);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, point);
    this.drag = this.waiting = undefined;
    this.pressedAt = event.timeStamp;
    if (this.down.size > 1 || event.button === MIDDLE_BUTTON || !stage.covers(tile)) return;
    stage.touch(tile);
    if (stage.pans) return;
    if (event.pointerType === 'touch') this.waiting = tile;
    else this.begin(tile, event.button === RIGHT_BUTTON);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    const stage = this.stage();
    const point = pointOf(event);
    const tile = stage.tileAt(point);
    if (event.pointerType !== 'touch') stage.hover(tile);
    if (!this.down.has(event.pointerId)) return;
    const before = spreadOf([...this.down.values()]);
    this.down.set(event.pointerId, point);
    if (this.waiting && !sameTile(this.waiting, tile)) this.begin(this.waiting, false);
    if (this.drag) {
      this.drag.moveTo(tile);
      stage.touch(tile);
    } else if (!this.waiting) {
      const after = spreadOf([...this.down.values()]);
      stage.move(before, after, before.radius > 0 ? after.radius / before.radius : 1);
    }
  };

  readonly onPointerUp = (event: PointerEvent): void => {
    const isTap = event.type === 'pointerup' && event.timeStamp - this.pressedAt < HOLD_MS;
    if (this.waiting && isTap) this.begin(this.waiting, false);
    this.down.delete(event.pointerId);
    this.drag = this.waiting = undefined;
  };

  readonly onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad arrives as a wheel with Ctrl held, in much smaller steps.
    const factor = 2 ** Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 80 : 400)));
    this.stage().move(pointOf(event), pointOf(event), factor);
  };

  private begin(tile: Tile, alternate: boolean): void {
    this.waiting = undefined;
    this.drag = new Drag(this.stage().press(alternate), tile);
  }
}

function pointOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** The middle of some points, and how far the first lies from it. */
function spreadOf(points: readonly Point[]): Point & { readonly radius: number } {
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length;
  return { x, y, radius: Math.hypot(points[0].x - x, points[0].y - y) };
}
