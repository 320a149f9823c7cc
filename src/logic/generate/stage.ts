// One stage of an expert puzzle: a loop that takes one deep supposition, with the wires that feed it.

import { EMPTY, type Offset } from '../entities.js';
import { BLUE } from '../program.js';
import { type Breadboard, DIRECTIONS, entityReading, KNOWN, type Link, VACANT } from './breadboard.js';
import { findOutline } from './outline.js';

/** A gate reads two opposite tiles, so a loop can only have it at a corner. Its side is the tile straight on. */
interface Corner extends Link {
  readonly side: number;
}

export interface StageRequest {
  readonly anchor: number;
  readonly gateCount: number;
  /** The longest side of the loop, in steps. */
  readonly span: number;
}

/**
 * Lays a gated loop (see loop.ts) that is fed from known tiles. Its breaker's side comes from an empty tile, which the
 * loop forces. Returns false if it doesn't fit, and then the caller takes back what was laid.
 */
export function layStage(board: Breadboard, request: StageRequest): boolean {
  const start = board.taken.length;
  const loop = reserveLoop(board, request);
  if (!loop) return false;
  const [breaker, ...others] = loop.gates;
  for (const { side } of others) {
    const wire = board.state[side] === KNOWN ? [] : board.route(side, () => true);
    if (!wire) return false;
    board.layWire(wire, false);
  }
  if (!closeLoop(board, loop, ({ side }) => board.colors[side])) return false;
  layInput(board, breaker);
  board.reveal(start);
  return true;
}

/**
 * Lays the first loop, which is a forcing one, since nothing is known yet. It gives only the wire from its breaker.
 * Returns a function that feeds the sides of its other gates once more is known, and tells whether it could.
 */
export function layOpening(board: Breadboard, request: StageRequest): (() => boolean) | undefined {
  const start = board.taken.length;
  const loop = reserveLoop(board, request);
  if (!loop || !closeLoop(board, loop, ({ input }) => board.colors[input])) return undefined;
  const [breaker, ...others] = loop.gates;
  layInput(board, breaker);
  for (const { tile } of loop.links) if (board.sourceOf[tile] === breaker.tile) board.state[tile] = KNOWN;
  return () => {
    for (const { tile, side } of others) {
      const wire = board.route(side, (source) => board.sourceOf[source] !== breaker.tile);
      if (!wire || !board.layWire(wire, board.colors[wire[0].input] !== board.colors[tile])) return false;
    }
    board.reveal(start);
    return true;
  };
}

interface Loop {
  /** In the order of the flow, from the breaker on. */
  readonly links: readonly Link[];
  /** The breaker is the first. */
  readonly gates: readonly Corner[];
}

/** Takes the tiles of a loop, and the vacant ones at the sides of its gates. */
function reserveLoop(board: Breadboard, { anchor, gateCount, span }: StageRequest): Loop | undefined {
  const { state, random } = board;
  const links = findOutline(board, anchor, gateCount, span);
  if (!links) return undefined;
  for (const { tile, toInput, jumps } of links) board.take(tile, entityReading(jumps ? 'jump' : 'copy', toInput));
  const corners = links.map((link) => ({ ...link, side: board.step(link.tile, link.toInput, -1) }));
  random.shuffle(corners);
  const gates: Corner[] = [];
  for (const corner of corners) {
    const { tile, side, jumps } = corner;
    const fits = state[side] === VACANT || (state[side] === KNOWN && gates.length > 0);
    const isCrossedNext = links.some((link) => link.input === tile && link.jumps && link.toInput === corner.toInput);
    if (jumps || !fits || isCrossedNext || gates.length === gateCount) continue;
    gates.push(corner);
    board.take(tile);
    if (state[side] === VACANT) board.take(side);
  }
  if (gates.length < gateCount) return undefined;
  const first = links.findIndex(({ tile }) => tile === gates[0].tile);
  return { links: [...links.slice(first), ...links.slice(0, first)], gates };
}

/** Puts in the loop's entities, with one not. Each gate but the breaker passes its input on where its side has `weakOf`. */
function closeLoop(board: Breadboard, { links, gates }: Loop, weakOf: (gate: Corner) => number): boolean {
  const { random, colors } = board;
  const gateAt = (tile: number): Corner | undefined => gates.find((gate) => gate.tile === tile);
  const places = links.filter(({ tile, jumps }) => !jumps && !gateAt(tile));
  if (places.length === 0) return false;
  const not = random.pick(places);
  const strong = random.below(2);
  board.laySource(links[0].tile, gateReading(strong ^ 1, links[0].toInput), strong);
  for (const link of links.slice(1)) {
    const gate = gateAt(link.tile);
    if (gate) board.laySource(gate.tile, gateReading(weakOf(gate), gate.toInput), colors[gate.input]);
    else board.layLink(link, link === not);
  }
  return true;
}

/** The gate that passes one input on where the other has this colour. */
function gateReading(weak: number, direction: Offset): number {
  return entityReading(weak === BLUE ? 'and' : 'or', direction);
}

/** Short, to leave room for loops, but long enough for a not to hide in. */
const LONGEST_INPUT = 2;

/** Lays a straight wire to the breaker's side from an empty tile. */
function layInput(board: Breadboard, { tile: breaker, side }: Corner): void {
  const { random, state } = board;
  const toInput = random.pick(DIRECTIONS);
  const wire: Link[] = [];
  let start = side;
  for (let left = random.below(LONGEST_INPUT + 1); left > 0 && state[board.step(start, toInput)] === VACANT; left--) {
    wire.unshift({ tile: start, input: board.step(start, toInput), toInput, jumps: false });
    start = wire[0].input;
  }
  const negates = wire.length > 0 ? random.below(2) : 0;
  board.laySource(start, EMPTY, board.colors[breaker] ^ negates);
  board.layWire(wire, negates === 1);
}
