import type { Step, Tile } from 'gridwright/logic';
import type { VNode } from 'preact';
import type { Highlight } from '../../board/controls.js';
import type { Viewport } from '../../board/viewport.js';
import { blockAt } from '../../state/rows.js';

import { useResettingState } from '../../ui/hooks.js';
import { plural, sentence } from '../../ui/words.js';

interface StepsProps {
  readonly steps: readonly Step[];
  readonly viewport: Viewport;
  onPoint(tiles: readonly Tile[]): void;
}

const PAGE = 30;
const DEEPEST_INDENT = 5;
const MOST_HIGHLIGHTS = 2000;

export function attentionOn(tiles: readonly Tile[]): Highlight[] {
  return tiles.slice(0, MOST_HIGHLIGHTS).map((tile) => ({ kind: 'attention', block: blockAt(tile) }));
}

/** An argument, a step a line. Pointing at a step outlines its tiles, and pressing it goes there. */
export function Steps({ steps, viewport, onPoint }: StepsProps): VNode | null {
  const [shown, setShown] = useResettingState(PAGE, steps);
  if (steps.length === 0) return null;
  return (
    <ol class="steps" aria-label="The reasoning, step by step">
      {steps.slice(0, shown).map(({ text, depth, tiles }, at) => (
        <li key={at} style={{ '--depth': Math.min(depth, DEEPEST_INDENT) }}>
          <button
            type="button"
            onPointerEnter={() => onPoint(tiles)}
            onPointerLeave={({ pointerType }) => pointerType !== 'touch' && onPoint([])}
            onFocus={() => onPoint(tiles)}
            onBlur={() => onPoint([])}
            onClick={() => tiles.length > 0 && viewport.goTo(tiles[0])}
          >
            {sentence(text)}
          </button>
        </li>
      ))}
      {steps.length > shown && (
        <li class="more">
          <button type="button" onClick={() => setShown(shown * 3)}>
            Show more ({plural(steps.length - shown, 'step')} left)
          </button>
        </li>
      )}
    </ol>
  );
}
