import type { Picture } from 'gridwright/draw';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Block, Size } from '../state/rows.js';
import { useStore } from '../state/store.js';
import { themes } from '../ui/theme.js';
import { paint } from './paint.js';

interface ThumbnailProps extends Size {
  readonly picture: Picture;
  /** The part to show, by default all of it. */
  readonly block?: Block;
}

/** A small, still picture, cut off at the edges of the grid. */
export function Thumbnail({ picture, block, width, height }: ThumbnailProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useStore(themes).current;
  const { row, col, width: cols, height: rows } = block ?? { row: 0, col: 0, ...picture };
  const tileSize = Math.min(width / cols, height / rows);
  const size = { width: Math.round(cols * tileSize), height: Math.round(rows * tileSize) };
  useLayoutEffect(() => {
    const camera = { x: -col * tileSize, y: -row * tileSize, tileSize };
    return paint(canvas.current, size, { picture, camera, theme, labels: false });
  }, [picture, theme]);
  return <canvas ref={canvas} class="thumbnail" style={size} />;
}
