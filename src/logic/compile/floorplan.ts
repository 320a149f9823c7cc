import { GridwrightError } from '../../grid/error.js';
import { describeSize, type Size } from '../../grid/grid.js';
import { MAX_TILES, TILE_LIMIT } from '../../grid/limits.js';
import { type Netlist, nodeOf } from './netlist.js';
import type { Order } from './order.js';

/** Where everything goes. Wires run down tracks, which are columns with a gap of one or two tiles between them. */
export interface Floorplan extends Size {
  /** The column of each node's wire. */
  readonly columns: Int32Array;
  /** The columns from this one on hold the inputs that nothing reads, a tile each. */
  readonly circuitWidth: number;
}

/** Gives each wire a column, and refuses a grid past the size limit before any of it is built. */
export function planFloor(netlist: Netlist, order: Order): Floorplan {
  const height = order.nodes.length + 1;
  // Handing out tracks costs time in proportion to the area, so a hopeless case is refused first.
  requireFit(netlist, { width: 2 * order.tracks - 1, height });

  const tracks = new Tracks(netlist, order);
  const trackColumns = tracks.columns();
  const circuitWidth = (trackColumns.at(-1) ?? -1) + 1 + marginOf(netlist, order);
  const unread = netlist.labels.filter(({ node }) => order.firstRows[node] < 0);
  const width = circuitWidth + Math.ceil(unread.length / height);
  requireFit(netlist, { width, height });
  return { width, height, columns: tracks.ofNode.map((track) => trackColumns[track]), circuitWidth };
}

/** The room that a clause may need right of the last track: a jump over its wire, and the forcing gadget. */
function marginOf(netlist: Netlist, { tracks }: Order): number {
  if (!netlist.kinds.includes('clause')) return 0;
  return tracks > 1 ? 3 : 2;
}

function requireFit({ place }: Netlist, size: Size): void {
  if (size.width * size.height <= MAX_TILES) return;
  const message = `the program would take ${describeSize(size)} tiles or more: ${TILE_LIMIT}`;
  throw new GridwrightError('too-large', message, { place });
}

/** Hands out tracks from the top row down. A wire's life is an interval, so a vacant track is always there. */
class Tracks {
  readonly ofNode: Int32Array;
  /** The last row of each track's latest wire. */
  private readonly takenUntil: Int32Array;
  /** Whether the gap right of each track is two tiles wide. */
  private readonly wideGaps: Uint8Array;

  constructor(
    private readonly netlist: Netlist,
    private readonly order: Order,
  ) {
    this.ofNode = new Int32Array(netlist.size);
    this.takenUntil = new Int32Array(order.tracks).fill(-1);
    this.wideGaps = new Uint8Array(order.tracks);
    this.startInputs(0);
    for (let row = 1; row <= order.nodes.length; row++) this.planRow(row);
  }

  columns(): Int32Array {
    const columns = new Int32Array(this.order.tracks);
    for (let track = 1; track < columns.length; track++) {
      columns[track] = columns[track - 1] + 2 + this.wideGaps[track - 1];
    }
    return columns;
  }

  private planRow(row: number): void {
    const node = this.order.nodes[row - 1];
    const operands = this.netlist.operandsOf(node).map((operand) => this.ofNode[nodeOf(operand)]);
    operands.sort((a, b) => a - b);
    const target =
      this.netlist.kinds[node] === 'clause'
        ? Infinity
        : this.take(node, this.vacantNear(operands[operands.length >> 1], row));
    this.startInputs(row);
    const left = operands.filter((track) => track < target);
    const right = operands.filter((track) => track > target).reverse();
    this.widenGaps(left, 1, row);
    this.widenGaps(right, -1, row);
  }

  /** Starts, in the leftmost vacant tracks, the wires of the inputs that the next row is the first to read. */
  private startInputs(row: number): void {
    if (row === this.order.nodes.length) return;
    let track = 0;
    for (const operand of this.netlist.operandsOf(this.order.nodes[row]).map(nodeOf)) {
      if (this.netlist.kinds[operand] !== 'input' || this.order.firstRows[operand] !== row) continue;
      while (!this.isVacant(track, row)) track++;
      this.take(operand, track);
    }
  }

  /**
   * A gate stands beside the wire that it joins, and reads the result so far on its other side. If that tile is on a
   * track, it must be vacant or hold the chain's first operand; otherwise the gap needs a second tile.
   */
  private widenGaps(chain: readonly number[], step: 1 | -1, row: number): void {
    for (const track of chain.slice(1)) {
      const before = track - step;
      if (before !== chain[0] && !this.isVacant(before, row)) this.wideGaps[Math.min(before, track)] = 1;
    }
  }

  private vacantNear(track: number, row: number): number {
    for (let distance = 1; ; distance++) {
      if (this.isVacant(track + distance, row)) return track + distance;
      if (this.isVacant(track - distance, row)) return track - distance;
    }
  }

  private isVacant(track: number, row: number): boolean {
    return track >= 0 && track < this.takenUntil.length && this.takenUntil[track] < row;
  }

  private take(node: number, track: number): number {
    this.ofNode[node] = track;
    this.takenUntil[track] = this.order.lastRows[node];
    return track;
  }
}
