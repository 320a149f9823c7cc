import { ENTITIES, type EntityKind, type Offset, type Tile } from 'gridwright/logic';
import { painted, type Rows, sizeOf, symbolAt, wrapped } from '../../state/rows.js';

/**
 * Lays a wire along a path: each tile after the first copies the one before. Where the path runs straight across
 * another wire, that wire is kept and this one jumps it.
 */
export function drawWire(rows: Rows, path: readonly Tile[]): Rows {
  const tiles = path.map((tile) => wrapped(sizeOf(rows), tile));
  const laid: { tile: Tile; symbol: string }[] = [];
  for (let at = 1; at < path.length; at++) {
    const back = offset(path[at], path[at - 1]);
    const hop = { rows: 2 * back.rows, cols: 2 * back.cols };
    const runsOn = at + 1 < path.length && isSame(offset(path[at + 1], path[at - 1]), hop);
    const jumps = runsOn && liesAcross(symbolAt(rows, tiles[at]), back);
    if (jumps) at++;
    laid.push({ tile: tiles[at], symbol: jumps ? symbolFor('jump', hop) : symbolFor('copy', back) });
  }
  return painted(
    rows,
    laid.map(({ tile }) => tile),
    (at) => laid[at].symbol,
  );
}

function offset(from: Tile, to: Tile): Offset {
  return { rows: to.row - from.row, cols: to.col - from.col };
}

function isSame(a: Offset, b: Offset): boolean {
  return a.rows === b.rows && a.cols === b.cols;
}

function liesAcross(symbol: string, way: Offset): boolean {
  const reads = ENTITIES.find((entity) => entity.symbol === symbol)?.reads ?? [];
  return reads.some(({ rows }) => (rows === 0) !== (way.rows === 0));
}

function symbolFor(kind: EntityKind, reads: Offset): string {
  return ENTITIES.filter((entity) => entity.kind === kind && isSame(entity.reads[0], reads))[0].symbol;
}
