import type { Grid } from '../../grid/grid.js';
import { IntList } from '../../grid/int-list.js';
import { INPUT_COUNT, IS_OR, NEGATES } from '../entities.js';
import type { Problem } from '../problem.js';
import { UNDECIDED } from '../program.js';
import { FIRST_INPUT, SECOND_INPUT, Torus } from '../torus.js';
import { GATE, Network, WIRE } from './network.js';

/**
 * Some gates and givens with the wires that feed them, cut into stretches at every branch and every given. Erasing
 * any one tile of a stretch does the same as erasing all of it, so what is minimal in stretches is minimal in tiles.
 */
export class Wiring {
  readonly network = new Network();
  private readonly program: Grid;
  private readonly torus: Torus;
  private readonly traced: Uint8Array;
  /** The node of each tile at which a stretch ends. */
  private readonly nodeAt: Int32Array;

  constructor({ program, givens }: Problem, gates: readonly number[], givenTiles: readonly number[]) {
    this.program = program;
    this.torus = new Torus(program);
    this.traced = new Uint8Array(program.cells.length);
    this.nodeAt = new Int32Array(program.cells.length);
    for (const tile of [...gates, ...gates.flatMap((gate) => this.inputsOf(gate)), ...givenTiles])
      this.trace(tile, givens);
    const junctions = this.network.tileOf.view().slice(1);
    for (const gate of gates) {
      const [left, right] = this.inputsOf(gate).map((input) => this.signalAt(input) ^ IS_OR[program.cells[gate]]);
      this.network.define(this.nodeAt[gate], GATE, left, right);
    }
    for (const tile of junctions) {
      if (this.isWire(tile)) this.defineStretch(tile);
      const given = givens?.cells[tile] ?? UNDECIDED;
      if (given !== UNDECIDED) this.network.addGiven(tile, this.signalAt(tile) ^ given ^ 1);
    }
  }

  /** The tiles that some gates and stretches take up, in reading order. */
  tilesOf(nodes: readonly number[]): Int32Array {
    const tiles = new IntList();
    for (const node of nodes) {
      const tile = this.network.tileOf.items[node];
      if (this.isWire(tile)) this.walkStretch(tile, (member) => tiles.push(member));
      else tiles.push(tile);
    }
    return tiles.view().sort();
  }

  /** Walks upstream to a gate, an empty tile, or a wire that has been walked before. */
  private trace(start: number, givens?: Grid): void {
    let tile = start;
    this.addJunction(start);
    for (; !this.traced[tile] && this.isWire(tile); tile = this.inputOf(tile)) {
      this.traced[tile] = 1;
      if (givens && givens.cells[tile] !== UNDECIDED) this.addJunction(tile);
    }
    this.addJunction(tile);
  }

  private addJunction(tile: number): void {
    this.nodeAt[tile] ||= this.network.addNode(tile);
  }

  private defineStretch(end: number): void {
    let negated = 0;
    const source = this.walkStretch(end, (tile) => {
      negated ^= NEGATES[this.program.cells[tile]];
    });
    const signal = this.signalAt(source) ^ negated;
    this.network.define(this.nodeAt[end], WIRE, signal, signal);
  }

  /** Visits the tiles of a stretch from its downstream end, and returns the junction that it reads. */
  private walkStretch(end: number, visit: (tile: number) => void): number {
    let tile = end;
    do {
      visit(tile);
      tile = this.inputOf(tile);
    } while (this.nodeAt[tile] === 0);
    return tile;
  }

  /** The signal that is true when a junction is blue. As in a circuit, an or is a negated and. */
  private signalAt(tile: number): number {
    return 2 * this.nodeAt[tile] + IS_OR[this.program.cells[tile]];
  }

  private isWire(tile: number): boolean {
    return INPUT_COUNT[this.program.cells[tile]] === 1;
  }

  private inputOf(tile: number, side: typeof FIRST_INPUT | typeof SECOND_INPUT = FIRST_INPUT): number {
    return this.torus.input(this.program.cells[tile], tile, tile % this.program.width, side);
  }

  private inputsOf(gate: number): number[] {
    return [this.inputOf(gate), this.inputOf(gate, SECOND_INPUT)];
  }
}
