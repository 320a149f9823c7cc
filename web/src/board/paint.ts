import { type Picture, type Theme, toCanvas } from 'gridwright/draw';
import type { Size } from '../state/rows.js';
import type { Camera } from './camera.js';
import type { Highlight } from './controls.js';

interface Outline {
  readonly color: string;
  readonly width: number;
  readonly dash?: number[];
  readonly wash?: string;
  /** How many pixels it stands outside its block, so that an outline of the same block does not hide it. */
  readonly outset?: number;
}

const OUTLINES: Readonly<Record<Highlight['kind'], Outline>> = {
  hover: { color: '#7c3aed', width: 1.5 },
  cursor: { color: '#7c3aed', width: 3.5 },
  reads: { color: '#7c3aed', width: 2.5, dash: [6, 5] },
  selection: { color: '#1b2030', width: 2, dash: [7, 5], wash: '#7c3aed26' },
  floating: { color: '#d97706', width: 4, dash: [9, 6], wash: '#ffd76640', outset: 5 },
  attention: { color: '#008a5c', width: 4.5, outset: 5 },
};

/** An outline around less than this many pixels would not be seen. */
const SMALLEST_OUTLINE = 7;

export interface Scene {
  readonly picture: Picture;
  readonly camera: Camera;
  readonly theme: Theme;
  readonly labels?: boolean;
  readonly highlights?: readonly Highlight[];
}

/** Draws a scene, and again on later frames until it is sharp. Returns a function that calls those off. */
export function paint(canvas: HTMLCanvasElement | null, size: Size, scene: Scene): () => void {
  let frame = 0;
  const draw = (): void => {
    if (canvas && !paintOnce(canvas, size, scene)) frame = requestAnimationFrame(draw);
  };
  draw();
  return () => cancelAnimationFrame(frame);
}

function paintOnce(canvas: HTMLCanvasElement, size: Size, scene: Scene): boolean {
  const { picture, camera, theme, labels, highlights = [] } = scene;
  const context = canvas.getContext('2d');
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  if (!context || width === 0 || height === 0) return true;
  // Setting either side clears the canvas and takes new memory, even if it is unchanged.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const sharp = toCanvas(picture, context, { ...camera, theme, labels, pixelRatio: devicePixelRatio });
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = 'round';
  for (const highlight of highlights) outline(context, size, camera, highlight);
  context.restore();
  return sharp;
}

function outline(context: CanvasRenderingContext2D, size: Size, camera: Camera, { kind, block }: Highlight): void {
  const { color, width, dash = [], wash, outset = 0 } = OUTLINES[kind];
  const [left, across] = span(camera.x + block.col * camera.tileSize, block.width * camera.tileSize, size.width);
  const [top, down] = span(camera.y + block.row * camera.tileSize, block.height * camera.tileSize, size.height);
  if (across <= 0 || down <= 0) return;
  context.beginPath();
  context.rect(left - outset, top - outset, across + 2 * outset, down + 2 * outset);
  if (wash) {
    context.fillStyle = wash;
    context.fill();
  }
  // A white edge keeps the line visible on every colour of tile.
  for (const pass of [
    { color: '#ffffff', width: width + 2.5, dash: [] },
    { color, width, dash },
  ]) {
    context.strokeStyle = pass.color;
    context.lineWidth = pass.width;
    context.setLineDash(pass.dash);
    context.stroke();
  }
}

/** The start and length of a side, cut off just outside the board: dashing a line that is miles long is slow. */
function span(start: number, length: number, room: number): [number, number] {
  const padding = Math.max(0, (SMALLEST_OUTLINE - length) / 2);
  const from = Math.max(-SMALLEST_OUTLINE, start - padding);
  return [from, Math.min(room + SMALLEST_OUTLINE, start + length + padding) - from];
}
