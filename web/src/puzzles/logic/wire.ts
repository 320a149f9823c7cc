import { ENTITIES, type Entity, type EntityKind, type Offset, type Tile } from 'gridwright/logic';
import { painted, type Rows, sameTile, sizeOf, symbolAt, wrapped } from '../../state/rows.js';
import { type Circuit, UNDECIDED } from './circuit.js';
import { namesAt } from './labels.js';

export interface Wiring {
  readonly rows: Rows;
  /** The tile that the wire could not get past, where the path goes well beyond it. */
  readonly obstacle?: Tile;
}

/**
 * Lays a wire along a path: each tile after the first copies the one before. It replaces only wire that runs along the
 * path. Anything else it jumps, if the path runs straight across; or else it stops there, as at the input of a gate.
 */
export function drawWire(circuit: Circuit, path: readonly Tile[]): Wiring {
  const laid: { readonly tile: Tile; readonly symbol: string }[] = [];
  const lay = (tile: Tile, kind: EntityKind, reads: Offset): void => {
    laid.push({ tile: wrapped(sizeOf(circuit.rows), tile), symbol: symbolFor(kind, reads) });
  };
  const runsOn = (at: number): boolean =>
    at + 1 < path.length && isSame(offset(path[at + 1], path[at]), offset(path[at], path[at - 1]));

  let at = 1;
  for (; at < path.length; at++) {
    const back = offset(path[at], path[at - 1]);
    const entity = entityAt(circuit, path[at]);
    // A not that reads the tile before is part of the wire.
    if (entity.kind === 'not' && isSame(entity.reads[0], back)) continue;
    if (givesWay(entity, back)) {
      lay(path[at], 'copy', back);
      continue;
    }
    if (!runsOn(at)) break;
    const landing = path[at + 1];
    const other = entityAt(circuit, landing);
    if (!givesWay(other, back)) {
      // No jump clears two wires side by side. So the second jumps this one.
      if (!runsOn(at + 1) || !canBeJumped(circuit, landing)) break;
      lay(beside(landing, other.reads[0], -1), 'jump', twice(other.reads[0]));
    }
    lay(landing, 'jump', twice(back));
    at++;
  }
  const tiles = laid.map(({ tile }) => tile);
  return {
    rows: painted(circuit.rows, tiles, (index) => laid[index].symbol),
    obstacle: at + 2 < path.length ? wrapped(sizeOf(circuit.rows), path[at]) : undefined,
  };
}

function givesWay({ kind, reads }: Entity, way: Offset): boolean {
  return kind === 'empty' || ((kind === 'copy' || kind === 'jump') && (reads[0].rows === 0) === (way.rows === 0));
}

/** Whether a tile only hands a colour on along a straight wire, so that the next one can read past it instead. */
function canBeJumped(circuit: Circuit, place: Tile): boolean {
  const size = sizeOf(circuit.rows);
  const tile = wrapped(size, place);
  const entity = entityAt(circuit, tile);
  if (entity.kind !== 'copy' || symbolAt(circuit.pins, tile) !== UNDECIDED) return false;
  const readers = ENTITIES.flatMap((reader) =>
    reader.reads.filter((read) => entityAt(circuit, beside(tile, read, -1)) === reader).map(() => reader),
  );
  const readsItself = sameTile(tile, wrapped(size, beside(tile, entity.reads[0], 1)));
  return readers.length === 1 && readers[0] === entity && !readsItself && namesAt(circuit, tile).length === 0;
}

function entityAt({ rows }: Circuit, tile: Tile): Entity {
  const symbol = symbolAt(rows, wrapped(sizeOf(rows), tile));
  return ENTITIES.filter((entity) => entity.symbol === symbol)[0];
}

function symbolFor(kind: EntityKind, reads: Offset): string {
  return ENTITIES.filter((entity) => entity.kind === kind && isSame(entity.reads[0], reads))[0].symbol;
}

function offset(from: Tile, to: Tile): Offset {
  return { rows: to.row - from.row, cols: to.col - from.col };
}

function beside({ row, col }: Tile, { rows, cols }: Offset, times: number): Tile {
  return { row: row + times * rows, col: col + times * cols };
}

function twice({ rows, cols }: Offset): Offset {
  return { rows: 2 * rows, cols: 2 * cols };
}

function isSame(a: Offset, b: Offset): boolean {
  return a.rows === b.rows && a.cols === b.cols;
}
