import type { Program, Tile } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import type { Controls } from '../../board/controls.js';
import { blockAt, type Rows, sameTile, symbolAt } from '../../state/rows.js';
import { listOf, sentence } from '../../ui/words.js';
import { namesAt } from './labels.js';

const COLOR_WORDS: Readonly<Record<string, string | undefined>> = { R: 'red', B: 'blue' };

interface Known {
  readonly pins: Rows;
  readonly colors?: Rows;
  readonly forced?: Rows;
  /** The tiles in trouble, and the words for it. */
  readonly flagged?: { readonly tiles: readonly Tile[]; readonly text: string };
}

/** What pointing at a tile tells: its rule, what it reads, and all that the picture shows of it. */
export function inspection(
  program: Program,
  { pins, colors, forced, flagged }: Known,
): Pick<Controls, 'describe' | 'related'> {
  return {
    related: (tile) => logic.ruleAt(program, tile).reads.map(blockAt),
    describe(tile: Tile): string {
      const [pin, color, fixed] = [pins, colors, forced].map((rows) => rows && COLOR_WORDS[symbolAt(rows, tile)]);
      const names = namesAt(program, tile);
      return [
        sentence(logic.ruleAt(program, tile).message),
        pin ? `It is pinned ${pin}.` : color && `It is ${color}${fixed ? ' in every solution' : ''}.`,
        // The rule calls the tile by one of them.
        names.length > 1 && `Its labels are ${listOf(names)}.`,
        flagged?.tiles.some((other) => sameTile(other, tile)) && flagged.text,
      ]
        .filter(Boolean)
        .join(' ');
    },
  };
}
