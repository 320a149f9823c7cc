import type { Grid } from '../../grid/grid.js';
import { INPUT_COUNT, IS_OR, NEGATES } from '../entities.js';
import { FIRST_INPUT, SECOND_INPUT, Torus } from '../torus.js';
import { type Circuit, NO_SIGNAL } from './circuit.js';

/** A closed wire that passes through an odd number of nots. No colouring survives it. */
export interface OddLoop {
  /** One tile of the loop. */
  readonly oddLoop: number;
}

/** Follows every wire to its source, in linear time. Stops at the first odd loop. */
export function traceCircuit(program: Grid): Circuit | OddLoop {
  const tracer = new Tracer(program);
  for (let row = 0; row < program.height; row++) {
    const oddLoop = tracer.traceRow(row);
    if (oddLoop !== NO_TILE) return { oddLoop };
  }
  return tracer.connectGates();
}

const NO_TILE = -1;

class Tracer {
  private readonly width: number;
  private readonly cells: Uint8Array;
  private readonly torus: Torus;
  private readonly signalOf: Int32Array;
  // Sized for the worst case. The pages that stay untouched cost no memory.
  private readonly tileOf: Int32Array;
  private nodeLimit = 1;

  constructor(program: Grid) {
    this.width = program.width;
    this.cells = program.cells;
    this.torus = new Torus(program);
    this.signalOf = new Int32Array(this.cells.length);
    this.tileOf = new Int32Array(this.cells.length + 1);
  }

  /** Gives each tile of a row its signal. Returns a tile of an odd loop, if it meets one. */
  traceRow(row: number): number {
    const { width, cells, signalOf, torus } = this;
    for (let col = 0, tile = row * width; col < width; col++, tile++) {
      if (signalOf[tile] !== NO_SIGNAL) continue;
      const entity = cells[tile];
      if (INPUT_COUNT[entity] !== 1) {
        this.addNode(tile);
        continue;
      }
      const input = signalOf[torus.input(entity, tile, col, FIRST_INPUT)];
      if (input !== NO_SIGNAL) {
        signalOf[tile] = input ^ NEGATES[entity];
        continue;
      }
      const oddLoop = this.traceWire(tile);
      if (oddLoop !== NO_TILE) return oddLoop;
    }
    return NO_TILE;
  }

  private addNode(tile: number): void {
    this.signalOf[tile] = 2 * this.nodeLimit + IS_OR[this.cells[tile]];
    this.tileOf[this.nodeLimit++] = tile;
  }

  /**
   * Walks upstream from `start`, marking the tiles as if they belonged to the next new node. That is already right
   * for a closed wire. If the walk ends anywhere else, a second one puts in the signal found there.
   */
  private traceWire(start: number): number {
    const { width, cells, signalOf, torus } = this;
    let guess = 2 * this.nodeLimit;
    let tile = start;
    let length = 0;
    for (; signalOf[tile] === NO_SIGNAL && INPUT_COUNT[cells[tile]] === 1; length++) {
      signalOf[tile] = guess;
      guess ^= NEGATES[cells[tile]];
      tile = torus.input(cells[tile], tile, tile % width, FIRST_INPUT);
    }
    if (signalOf[tile] >> 1 === this.nodeLimit) {
      this.tileOf[this.nodeLimit++] = tile;
      return signalOf[tile] === guess ? NO_TILE : tile;
    }
    if (signalOf[tile] === NO_SIGNAL) this.addNode(tile);
    const correction = signalOf[tile] ^ guess;
    for (tile = start; correction !== 0 && length > 0; length--) {
      signalOf[tile] ^= correction;
      tile = torus.input(cells[tile], tile, tile % width, FIRST_INPUT);
    }
    return NO_TILE;
  }

  connectGates(): Circuit {
    const { width, cells, signalOf, tileOf, torus, nodeLimit } = this;
    const inputs = new Int32Array(2 * nodeLimit);
    for (let node = 1; node < nodeLimit; node++) {
      const tile = tileOf[node];
      const entity = cells[tile];
      if (INPUT_COUNT[entity] !== 2) continue;
      const col = tile % width;
      inputs[2 * node] = signalOf[torus.input(entity, tile, col, FIRST_INPUT)] ^ IS_OR[entity];
      inputs[2 * node + 1] = signalOf[torus.input(entity, tile, col, SECOND_INPUT)] ^ IS_OR[entity];
    }
    return { nodeLimit, signalOf, tileOf, inputs };
  }
}
