import { stepFrom, tileAt } from '../../grid/grid.js';
import { Random } from '../../grid/random.js';
import { inSteps, type Steps } from '../../grid/steps.js';
import type { Program } from '../program.js';
import type { Backend } from '../sat/backend.js';
import { isObstacle, type Line, type Pruned, pruned, tilesOf, withoutLine } from './lines.js';
import { refill } from './window.js';

/** So many tiles along the line and across it. Larger windows have more room, and take much longer to fill. */
const WINDOWS = [
  [3, 3],
  [3, 5],
  [4, 4],
  [5, 3],
  [3, 6],
  [4, 5],
  [5, 4],
  [6, 4],
] as const;
/** The search is over when each line has been given up about this many times since the last one went. */
const ROUNDS_WITHOUT_GAIN = 6;

/**
 * Local search. It takes the line with the fewest obstacles, moves each of them out of it by filling a window around
 * it afresh, and deletes the line. What was moved stays moved if the line is given up, which keeps the layout adrift.
 */
export class Shrinker {
  private readonly random = new Random('golf');
  /** How often each line has been given up. */
  private readonly failures: Record<Line['axis'], number[]>;
  private failuresSinceGain = 0;
  private line?: Line;
  /** How many windows have failed on the present obstacle. */
  private tries = 0;

  constructor(
    private program: Pruned,
    private readonly backend: Backend,
  ) {
    this.failures = { row: new Array(program.height).fill(0), col: new Array(program.width).fill(0) };
  }

  get isOver(): boolean {
    return this.failuresSinceGain >= ROUNDS_WITHOUT_GAIN * (this.program.width + this.program.height);
  }

  /** Fills one window or deletes one line. Gives the program if it has become smaller. Throws `GaveUp`. */
  async advance(): Promise<Program | undefined> {
    const { program, backend } = this;
    this.line ??= await backend.budget.run(this.easiestLine());
    const { axis, index } = this.line;
    const obstacle = tilesOf(program, this.line).find((tile) => isObstacle(program, tile, axis));
    if (obstacle !== undefined) {
      const window = this.windowAround(obstacle, axis);
      const isCleared = (tile: number): boolean =>
        tileAt(program, tile)[axis] === index && (tile === obstacle || !isObstacle(program, tile, axis));
      const refilled = await refill(program, window, { axis, cleared: new Set(window.filter(isCleared)) }, backend);
      this.tries = refilled ? 0 : this.tries + 1;
      if (refilled) this.program = await backend.budget.run(pruned(refilled));
      if (this.tries === WINDOWS.length) this.giveUp(this.line);
      return undefined;
    }
    const smaller = await backend.budget.run(withoutLine(program, this.line));
    if (!smaller) return void this.giveUp(this.line);
    this.failures[axis].splice(index, 1);
    [this.line, this.failuresSinceGain] = [undefined, 0];
    this.program = await backend.budget.run(pruned(smaller));
    return this.program;
  }

  private giveUp({ axis, index }: Line): void {
    this.failures[axis][index]++;
    this.failuresSinceGain++;
    [this.line, this.tries] = [undefined, 0];
  }

  /** The one with the smallest share of obstacles, which counts for more each time that the line is given up. */
  private *easiestLine(): Steps<Line> {
    const { program } = this;
    const { width, height } = program;
    const obstacles = { row: new Int32Array(height), col: new Int32Array(width) };
    yield* inSteps('shrinking', program.cells.length, (from, to) => {
      for (let tile = from; tile < to; tile++) {
        if (isObstacle(program, tile, 'row')) obstacles.row[Math.floor(tile / width)]++;
        if (isObstacle(program, tile, 'col')) obstacles.col[tile % width]++;
      }
    });
    let [easiest, least]: [Line, number] = [{ axis: 'row', index: 0 }, Infinity];
    for (const axis of ['row', 'col'] as const) {
      for (const [index, count] of obstacles[axis].entries()) {
        const cost = ((count + 1) * 4 ** this.failures[axis][index]) / (axis === 'row' ? width : height);
        if (cost < least && obstacles[axis].length > 1) [easiest, least] = [{ axis, index }, cost];
      }
    }
    return easiest;
  }

  /** The tile is not on its border, since a tile that is read from outside can't move. */
  private windowAround(tile: number, axis: Line['axis']): number[] {
    const [along, across] = WINDOWS[this.tries];
    const [rows, cols] = axis === 'row' ? [across, along] : [along, across];
    const [up, left] = [rows, cols].map((length) => 1 + this.random.below(length - 2));
    const at = (_: unknown, index: number): number =>
      stepFrom(this.program, tile, Math.floor(index / cols) - up, (index % cols) - left);
    return [...new Set(Array.from({ length: rows * cols }, at))];
  }
}
