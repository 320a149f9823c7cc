// The search over whole grids: it refutes small shapes from below, and looks for programs from above.

import { type Size, tileAt } from '../../grid/grid.js';
import { inputsAndOutputs } from '../names.js';
import type { Program } from '../program.js';
import type { Backend } from '../sat/backend.js';
import { rowBatches } from '../table/rows.js';
import { type Filling, type Specification, Synthesizer } from './synthesis.js';
import type { Truth } from './truth.js';

/** A function of more inputs has next to no chance of fitting the largest shape. */
const MOST_INPUTS = 10;
/** In a larger grid the solver finds nothing in minutes, even where there is much to find. */
export const LARGEST_AREA = 42;
/** About a tenth of a second. */
const CONFLICTS_PER_TURN = 2000;

interface Shape extends Size {
  readonly area: number;
  turns: number;
  synthesizer?: Synthesizer;
}

/** The truth of each output, if the inputs are few and decide them all. The last input is variable 0. */
export async function truthsOf(program: Program, backend: Backend): Promise<Truth[] | undefined> {
  const heading = inputsAndOutputs(program);
  if (heading.inputs.length > MOST_INPUTS || heading.outputs.length > LARGEST_AREA) return undefined;
  const rows: string[] = [];
  for await (const batch of rowBatches({ program }, heading, backend)) {
    if (batch.some(([, outputs]) => outputs?.includes('?') !== false)) return undefined;
    rows.push(...batch.map(([, outputs]) => outputs as string));
  }
  rows.reverse();
  return heading.outputs.map((_, at) => BigInt(`0b${rows.map((row) => row[at]).join('')}`));
}

/** Must be closed. */
export class ShapeSearch {
  /** The shapes that are neither refuted nor too large to matter, the smallest first. */
  private open: Shape[] = [];
  private readonly inputs: readonly string[];
  private readonly outputs: readonly string[];
  private readonly distinct: readonly Truth[];
  /** A tile for each input, and one for each different output. */
  private readonly fewestTiles: number;
  /**
   * Whether refuting a shape proves anything. The encoding reads no empty tile but the inputs. A program that does
   * keeps its table if such a tile is taken as red and that is folded into its readers, unless an output is constant.
   */
  private readonly isComplete: boolean;
  private limit = LARGEST_AREA + 1;

  constructor(
    private readonly program: Program,
    private readonly truths: readonly Truth[],
    private readonly backend: Backend,
  ) {
    const { inputs, outputs } = inputsAndOutputs(program);
    [this.inputs, this.outputs] = [inputs.reverse(), outputs];
    this.distinct = [...new Set(truths)];
    this.fewestTiles = inputs.length + this.distinct.length;
    this.isComplete = truths.every((truth) => truth !== 0n && truth !== BigInt.asUintN(2 ** inputs.length, -1n));
    // A program can be turned, so no shape need be taller than it is wide.
    for (let area = this.fewestTiles; area <= LARGEST_AREA; area++) {
      for (let height = Math.floor(Math.sqrt(area)); height > 0; height--)
        if (area % height === 0) this.open.push({ width: area / height, height, area, turns: 0 });
    }
  }

  /** No program without loops has the table in fewer tiles. */
  get lowerBound(): number {
    return this.isComplete ? Math.max(this.fewestTiles, this.open[0]?.area ?? this.limit) : this.fewestTiles;
  }

  get isOver(): boolean {
    return this.open.length === 0;
  }

  keepBelow(area: number): void {
    this.limit = Math.min(this.limit, area);
    this.drop((shape) => shape.area >= area);
  }

  /** A turn for the smallest shape. */
  fromBelow(): Promise<Program | undefined> {
    return this.advance(this.open[0]);
  }

  /** A turn for a shape that is likely to hold a program: most turns go to those that are large and near square. */
  fromAbove(): Promise<Program | undefined> {
    const cost = ({ width, height, area, turns }: Shape): number =>
      (turns + 1) * (width / height) * (this.limit / area) ** 4;
    return this.advance(this.open.reduce((best, shape) => (cost(shape) < cost(best) ? shape : best)));
  }

  close(): void {
    this.drop(() => true);
  }

  private drop(isDone: (shape: Shape) => boolean): void {
    for (const shape of this.open.filter(isDone)) shape.synthesizer?.engine.close();
    this.open = this.open.filter((shape) => !isDone(shape));
  }

  private async advance(shape: Shape): Promise<Program | undefined> {
    shape.synthesizer ??= new Synthesizer(this.specify(shape), await this.backend.open());
    const outcome = await shape.synthesizer.advance(CONFLICTS_PER_TURN);
    if (outcome === 'undecided') shape.turns++;
    if (outcome === 'impossible') this.drop((each) => each === shape);
    return typeof outcome === 'string' ? undefined : this.programOf(shape, outcome);
  }

  /** A torus can be shifted and mirrored, and a square one transposed. So two inputs have few places to try. */
  private specify({ width, height, area }: Shape): Specification {
    const size = { width, height };
    const allowsInput = (tile: number, input: number): boolean => {
      const { row, col } = tileAt(size, tile);
      if (input === 0 || tile === 0) return input === 0 && tile === 0;
      return input > 1 || (2 * row <= height && 2 * col <= width && (width !== height || row <= col));
    };
    const tiles = Array.from({ length: area }, (_, tile) => tile);
    const demands = this.distinct.map((truth) => ({ truth }));
    return { size, tiles, inputCount: this.inputs.length, sources: [], demands, allowsInput };
  }

  private programOf({ width, height, area }: Shape, { entities, inputTiles, demandTiles }: Filling): Program {
    const cells = new Uint8Array(area).map((_, tile) => entities.get(tile) ?? 0);
    const tileOf = (label: string): number =>
      inputTiles[this.inputs.indexOf(label)] ??
      demandTiles[this.distinct.indexOf(this.truths[this.outputs.indexOf(label)])];
    const size = { width, height };
    const labels = new Map(Array.from(this.program.labels.keys(), (label) => [label, tileAt(size, tileOf(label))]));
    return { ...this.program, ...size, cells, labels };
  }
}
