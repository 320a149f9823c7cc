import type { Tile } from 'gridwright/enemy';
import type { Controls } from '../../board/controls.js';
import { clamped, sizeOf, symbolAt, wholeOf, wrapped } from '../../state/rows.js';
import type { Session } from '../../state/session.js';
import type { Option } from '../../ui/Button.js';
import { placeOf, plural, sentence } from '../../ui/words.js';
import { EMPTY, ENEMY, type EnemyState, playerOf, withEnemies, withPieceMoved } from './state.js';

export const TOOLS = {
  enemy: { label: 'Enemy', icon: 'enemy', tip: 'Click to place an enemy. Drag any piece to move it.' },
  player: { label: 'Player', icon: 'player', tip: 'Click to place the player. Drag any piece to move it.' },
  erase: {
    label: 'Erase',
    icon: 'erase',
    tip: 'Click or drag to remove enemies. A right-click does so with any tool.',
  },
} as const satisfies Record<string, Option & { tip: string }>;

export type Tool = keyof typeof TOOLS;

const TOOL_KEYS: Readonly<Record<string, Tool | undefined>> = {
  p: 'player',
  1: 'player',
  e: 'enemy',
  2: 'enemy',
  0: 'erase',
  delete: 'erase',
  backspace: 'erase',
};

function applyTool(tool: Tool, state: EnemyState, path: readonly Tile[]): EnemyState {
  const size = sizeOf(state.rows);
  const tiles = path.map((tile) => (state.wrap ? wrapped(size, tile) : clamped(wholeOf(size), tile)));
  const [first] = tiles;
  if (tool === 'erase') return withEnemies(state, tiles, false);
  if (symbolAt(state.rows, first) !== EMPTY) return withPieceMoved(state, first, tiles);
  if (tool === 'player') return withPieceMoved(state, playerOf(state), tiles);
  return withPieceMoved(withEnemies(state, [first], true), first, tiles);
}

export function enemyControls(session: Session<EnemyState>, tool: Tool, distances?: Int32Array): Controls {
  return {
    press(alternate) {
      const [before, gesture] = [session.state, {}];
      return (path) => session.edit(applyTool(alternate ? 'erase' : tool, before, path), gesture);
    },
    key(key, cursor) {
      const typed = TOOL_KEYS[key.toLowerCase()];
      if (typed) session.edit(applyTool(typed, session.state, [cursor]));
      return typed && cursor;
    },
    describe(tile) {
      const { rows } = session.state;
      const symbol = symbolAt(rows, tile);
      const distance = distances?.[tile.row * rows[0].length + tile.col] ?? 0;
      const content = symbol === EMPTY ? 'is empty' : `holds ${symbol === ENEMY ? 'an enemy' : 'the player'}`;
      return sentence(
        `${placeOf(tile)} ${content}${distance > 0 ? `, ${plural(distance, 'step')} from an enemy` : ''}`,
      );
    },
  };
}
