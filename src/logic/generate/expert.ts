import type { Size } from '../../grid/grid.js';
import type { Random } from '../../grid/random.js';
import { ITEMS_PER_STEP, type Steps } from '../../grid/steps.js';
import { outputOf } from '../entities.js';
import { deepMovesOfExpert } from '../reason/grade.js';
import { Breadboard, DIRECTIONS, entityReading, KNOWN, type Link, VACANT } from './breadboard.js';
import { layOpening, layStage, type StageRequest } from './stage.js';

/** The gates in a loop: mostly as many as make a medium supposition. */
const GATE_COUNTS = [3, 3, 3, 4, 4, 5];
/** Fewer gates than this make no hard supposition. */
const HARD_GATE_COUNT = 5;
/** The longest side of a loop, tried in this order. Wide loops are the easier to see, and narrow ones fill the gaps. */
const SPANS = [4, 3, 2];
/** At each span. Doubling it adds few loops. */
const TRIES_PER_ANCHOR = 12;
/** Each loop and its wires should take no more tiles than this, which is a little under an expert's pace. */
const TILES_PER_STAGE = 15;

/**
 * Lays out a circuit of loops, each fed by earlier ones, from a random place outwards. Gives nothing if too few fit.
 * Chance may leave a short cut, so the result has to be graded.
 */
export function* layCircuit(size: Size, random: Random): Steps<Breadboard | undefined> {
  const board = new Breadboard(size, random);
  const { taken, state } = board;
  while (!begin(board)) yield { stage: 'laying loops' };
  let [stageCount, hasHard] = [2, false];
  for (let at = 0; at < taken.length; at++) {
    for (const direction of DIRECTIONS) {
      const anchor = board.step(taken.items[at], direction);
      if (state[anchor] !== VACANT) continue;
      yield { stage: 'laying loops', fraction: at / state.length };
      const isBehind = taken.length > TILES_PER_STAGE * stageCount;
      const gateCount: number = hasHard || random.below(2) ? random.pick(GATE_COUNTS) : HARD_GATE_COUNT;
      if (!SPANS.slice(isBehind ? 1 : 0).some((span) => tryStage(board, { anchor, gateCount, span }))) continue;
      stageCount++;
      hasHard ||= gateCount === HARD_GATE_COUNT;
    }
  }
  if (!hasHard || stageCount < deepMovesOfExpert(state.length)) return undefined;
  yield* fill(board);
  return board;
}

/** Lays the first two loops, which feed each other, or else nothing. */
function begin(board: Breadboard): boolean {
  const { random, taken, state } = board;
  const request = { gateCount: GATE_COUNTS[0], span: SPANS[1] };
  const feed = layOpening(board, { ...request, anchor: random.below(state.length) });
  const anchor = feed && board.step(random.pick(taken.view()), random.pick(DIRECTIONS));
  if (anchor !== undefined && state[anchor] === VACANT && tryStage(board, { ...request, anchor }) && feed?.())
    return true;
  board.undoTo(0);
  return false;
}

function tryStage(board: Breadboard, request: StageRequest): boolean {
  const start = board.taken.length;
  for (let tries = 0; tries < TRIES_PER_ANCHOR; tries++) {
    if (layStage(board, request)) return true;
    board.undoTo(start);
  }
  return false;
}

/** Fills the gaps with straight wires, which mostly meet in a gate. A unique puzzle can have no spare tile. */
function* fill(board: Breadboard): Steps<void> {
  const { taken, state, colors, sourceOf, random } = board;
  for (let at = 0; at < taken.length; at++) {
    if (at % ITEMS_PER_STEP === 0) yield { stage: 'laying wires', fraction: at / state.length };
    for (const direction of DIRECTIONS) {
      const [start, since] = [taken.items[at], taken.length];
      let length = 0;
      while (state[board.step(start, direction, length + 1)] === VACANT) length++;
      const end = board.step(start, direction, length + 1);
      const meets = length > 1 && state[end] === KNOWN && sourceOf[end] !== sourceOf[start];
      const gateAt = meets ? 1 + random.below(length) : length + 1;
      const link = (place: number, way: number): Link => ({
        tile: board.step(start, direction, place),
        input: board.step(start, direction, place + way),
        toInput: { rows: way * direction.rows, cols: way * direction.cols },
        jumps: false,
      });
      for (let place = 1; place < gateAt; place++) board.layLink(link(place, -1));
      for (let place = length; place > gateAt; place--) board.layLink(link(place, 1));
      if (meets) {
        const gate = entityReading(random.pick(['and', 'or'] as const), direction);
        const [first, second] = [-1, 1].map((way) => colors[link(gateAt, way).input]);
        board.laySource(link(gateAt, 1).tile, gate, outputOf(gate, first, second));
      }
      board.reveal(since);
    }
  }
}
