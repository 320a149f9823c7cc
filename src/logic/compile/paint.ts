import { indexOf, type Tile } from '../../grid/grid.js';
import { EMPTY, SYMBOLS } from '../entities.js';
import type { Program } from '../program.js';
import type { Floorplan } from './floorplan.js';
import { isNegated, type Netlist, nodeOf } from './netlist.js';
import type { Order } from './order.js';

const entity = (symbol: string): number => SYMBOLS.indexOf(symbol);

/** Marks a tile that nothing uses yet. An input's tile is empty too, but it is taken. */
const SPARE = 255;
const WIRE = entity('v');
const FLIP = entity('W');
const AND = entity('&');
const OR = entity('|');
const NOT_LEFT = entity('3');

/** A direction along a row, and the entities that move a signal that way. */
interface Flow {
  readonly step: 1 | -1;
  readonly copy: number;
  readonly jump: number;
}

const RIGHTWARD: Flow = { step: 1, copy: entity('>'), jump: entity('R') };
const LEFTWARD: Flow = { step: -1, copy: entity('<'), jump: entity('L') };

/** Builds the program: first the wires down the columns, then each gate and clause along its row. */
export function paint(netlist: Netlist, order: Order, plan: Floorplan, fill: boolean): Program {
  const { width, height, columns } = plan;
  if (width === 0) return alwaysSolvable();
  const cells = new Uint8Array(width * height).fill(SPARE);
  const labels = placeLabels(netlist, order, plan);
  for (const tile of labels.values()) cells[indexOf(plan, tile)] = EMPTY;
  netlist.kinds.forEach((kind, node) => {
    if (kind === 'input' && order.firstRows[node] >= 0) cells[order.firstRows[node] * width + columns[node]] = EMPTY;
  });
  paintWires(cells, netlist, order, plan);

  order.nodes.forEach((node, index) => {
    const row = cells.subarray((index + 1) * width, (index + 2) * width);
    const wires = netlist.operandsOf(node).map((operand) => columns[nodeOf(operand)]);
    wires.sort((a, b) => a - b);
    if (netlist.kinds[node] === 'clause') paintClause(row, wires, plan.circuitWidth);
    else paintGate(row, wires, netlist.kinds[node] === 'and' ? AND : OR, columns[node]);
  });
  paintSpares(cells, width, fill);
  return { width, height, cells, labels };
}

/** The smallest program with exactly one solution, for a problem that has no variables and asks nothing. */
function alwaysSolvable(): Program {
  return { width: 3, height: 1, cells: Uint8Array.of(LEFTWARD.copy, OR, NOT_LEFT), labels: new Map() };
}

function placeLabels(netlist: Netlist, { firstRows }: Order, plan: Floorplan): Map<string, Tile> {
  const { height, columns, circuitWidth } = plan;
  const labels = new Map<string, Tile>();
  let unread = 0;
  for (const { name, node } of netlist.labels) {
    if (firstRows[node] >= 0) labels.set(name, { row: firstRows[node], col: columns[node] });
    else labels.set(name, { row: unread % height, col: circuitWidth + Math.floor(unread++ / height) });
  }
  return labels;
}

/** Runs each wire down to its last reader, and flips it wherever a row needs the other sign. */
function paintWires(cells: Uint8Array, netlist: Netlist, order: Order, { width, columns }: Floorplan): void {
  const paintedRows = order.firstRows.slice();
  const flipped = new Uint8Array(netlist.size);
  order.nodes.forEach((reader, index) => {
    const row = index + 1;
    for (const operand of netlist.operandsOf(reader)) {
      const node = nodeOf(operand);
      const wanted = Number(isNegated(operand));
      while (++paintedRows[node] < row) cells[paintedRows[node] * width + columns[node]] = WIRE;
      cells[row * width + columns[node]] = flipped[node] === wanted ? WIRE : FLIP;
      flipped[node] = wanted;
    }
  });
}

/** The operands on each side of `target` are gathered towards it. Where both sides have some, they meet in a gate. */
function paintGate(row: Uint8Array, wires: readonly number[], gate: number, target: number): void {
  const left = wires.filter((column) => column < target);
  const right = wires.filter((column) => column > target).reverse();
  if (left.length > 0) carry(row, gather(row, left, gate, RIGHTWARD), target - 1, RIGHTWARD);
  if (right.length > 0) carry(row, gather(row, right, gate, LEFTWARD), target + 1, LEFTWARD);
  if (left.length > 0 && right.length > 0) row[target] = gate;
  else row[target] = left.length > 0 ? RIGHTWARD.copy : LEFTWARD.copy;
}

/** Ors the operands together, and ends in `|3`, which can be coloured only if the tile left of it is blue. */
function paintClause(row: Uint8Array, wires: readonly number[], circuitWidth: number): void {
  if (wires.length === 0) {
    // A clause with no operands is false, and so is a loop through one not.
    row.set([LEFTWARD.copy, NOT_LEFT], circuitWidth - 2);
    return;
  }
  const result = gather(row, wires, OR, RIGHTWARD);
  let end = result;
  while ((end > result && row[end] !== SPARE) || row[end + 1] !== SPARE || row[end + 2] !== SPARE) end++;
  carry(row, result, end, RIGHTWARD);
  row.set([OR, NOT_LEFT], end + 1);
}

/** Joins the wires one by one with `gate`, and returns the column of the result. */
function gather(row: Uint8Array, wires: readonly number[], gate: number, flow: Flow): number {
  return wires.reduce((result, wire) => {
    carry(row, result, wire - 2 * flow.step, flow);
    row[wire - flow.step] = gate;
    return wire - flow.step;
  });
}

/** Brings the signal at `from` to `to`, jumping the wires on the way. No two wires are side by side. */
function carry(row: Uint8Array, from: number, to: number, { step, copy, jump }: Flow): void {
  for (let at = from; at !== to; ) {
    const blocked = row[at + step] !== SPARE;
    at += blocked ? 2 * step : step;
    row[at] = blocked ? jump : copy;
  }
}

/**
 * Empties the spare tiles or, to fill them, makes each a copy that leads to a used tile. Every row below the first has
 * one, so the copies close no loop, and each has one possible colour.
 */
function paintSpares(cells: Uint8Array, width: number, fill: boolean): void {
  const inFirstRow = fill ? entity('^') : EMPTY;
  const elsewhere = fill ? RIGHTWARD.copy : EMPTY;
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] === SPARE) cells[index] = index < width ? inFirstRow : elsewhere;
  }
}
