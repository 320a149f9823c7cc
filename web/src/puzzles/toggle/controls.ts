import type { Tile } from 'gridwright/toggle';
import type { Controls } from '../../board/controls.js';
import { type Block, contains, type Rows, sizeOf, symbolAt, wholeOf } from '../../state/rows.js';
import type { Session } from '../../state/session.js';
import { placeOf, sentence } from '../../ui/words.js';
import { moveAt, type ToggleState, withCellsFlipped, withMoves } from './state.js';

/** `grid` is the grid as it stands. */
export function toggleControls(
  session: Session<ToggleState>,
  grid: Rows,
  editing: boolean,
  onHint: () => void,
): Controls {
  const whole = wholeOf(sizeOf(grid));
  const reach = { row: -1, col: -1, width: whole.width + 1, height: whole.height + 1 };
  const movesAt = (tiles: readonly Tile[]): number[] =>
    tiles.flatMap((tile) => (contains(reach, tile) ? (moveAt(session.state, tile) ?? []) : []));
  return {
    press() {
      const [before, gesture] = [session.state, {}];
      return (path) => {
        const cells = path.filter((tile) => contains(whole, tile));
        const edits = editing && contains(whole, path[0]);
        session.edit(edits ? withCellsFlipped(before, cells) : withMoves(before, movesAt(path)), gesture);
      };
    },
    key(key, cursor) {
      const handle = { r: { ...cursor, col: -1 }, c: { ...cursor, row: -1 } }[key.toLowerCase()];
      if (handle) session.edit(withMoves(session.state, movesAt([handle])));
      else if (key.toLowerCase() === 'h') onHint();
      else return undefined;
      return cursor;
    },
    describe(tile) {
      const move = moveAt(session.state, tile);
      if (move !== undefined) return `Move ${move} inverts ${tile.col < 0 ? `row ${tile.row}` : `col ${tile.col}`}.`;
      return contains(whole, tile) ? sentence(`${placeOf(tile)} is ${symbolAt(grid, tile)}`) : '';
    },
    related(tile): Block[] {
      if (moveAt(session.state, tile) === undefined) return [];
      return [tile.col < 0 ? { ...whole, row: tile.row, height: 1 } : { ...whole, col: tile.col, width: 1 }];
    },
  };
}
