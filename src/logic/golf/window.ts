// Synthesizes a few tiles of a program afresh. They compute the same from the tiles around them, whatever those hold,
// so the labels keep their colourings even where the program has loops and constraints.

import { indexOf, tileAt } from '../../grid/grid.js';
import { EMPTY, INPUT_COUNT } from '../entities.js';
import type { Program } from '../program.js';
import { type Backend, withEngine } from '../sat/backend.js';
import { crosses, LABELLED, type Line, type Pruned } from './lines.js';
import { type Demand, type Filling, type Specification, Synthesizer } from './synthesis.js';
import { type Computed, computeTiles, tilesRead } from './truth.js';

/** A truth table of this many variables is still quick to simulate. */
const MOST_VARIABLES = 12;
/** Most windows that can be filled take far fewer. Another window is a better bet than more. */
const CONFLICTS_PER_TRY = 500;

/** The program with a window filled so that the `cleared` tiles are no obstacle to deleting their line, if it finds one. */
export async function refill(
  program: Pruned,
  window: readonly number[],
  { axis, cleared }: { readonly axis: Line['axis']; readonly cleared: ReadonlySet<number> },
  backend: Backend,
): Promise<Program | undefined> {
  const { tiles, inputs, sources, computed } = withoutLoops(program, window);
  if (!computed || [...cleared].some((tile) => !tiles.includes(tile))) return undefined;
  const reads = tiles.flatMap((tile) => tilesRead(program, tile, program.cells[tile]));
  const readOutside = tiles.filter(
    (tile) => program.uses[tile] % LABELLED > reads.filter((read) => read === tile).length,
  );
  const outputs = tiles.filter((tile) => program.uses[tile] >= LABELLED && program.cells[tile] !== EMPTY);
  const demands: Demand[] = [
    ...outputs.map((tile) => ({ truth: (computed.get(tile) as Computed).truth })),
    // With no path that wasn't there before, no new loop can close outside.
    ...readOutside.map((tile) => ({ tile, ...(computed.get(tile) as Computed) })),
  ];
  const isFree = (tile: number): boolean => !cleared.has(tile);
  const filling = await fill(backend, {
    ...{ size: program, tiles, inputCount: inputs.length, sources, demands },
    allowsEntity: (tile, entity) => isFree(tile) || crosses(entity, axis),
    allowsInput: isFree,
    allowsOutput: isFree,
  });
  if (!filling) return undefined;

  const cells = program.cells.slice();
  for (const tile of tiles) cells[tile] = filling.entities.get(tile) ?? EMPTY;
  const moved = (tile: number): number =>
    filling.inputTiles[inputs.indexOf(tile)] ?? filling.demandTiles[outputs.indexOf(tile)] ?? tile;
  const labels = Array.from(
    program.labels,
    ([name, tile]) => [name, tileAt(program, moved(indexOf(program, tile)))] as const,
  );
  return { ...program, cells, labels: new Map(labels) };
}

interface Window {
  readonly tiles: readonly number[];
  /** Its empty tiles that matter, and the tiles outside that it reads. */
  readonly inputs: readonly number[];
  readonly sources: readonly number[];
  /** Left out if the variables are too many. */
  readonly computed?: ReadonlyMap<number, Computed>;
}

/** A tile of each loop that lies within the window is left outside it, and so stays as it is. */
function withoutLoops(program: Pruned, tiles: readonly number[]): Window {
  const { cells, uses } = program;
  const readBy = (tile: number): number[] => tilesRead(program, tile, cells[tile]);
  const inputs = tiles.filter((tile) => cells[tile] === EMPTY && uses[tile] > 0);
  const sources = [...new Set(tiles.flatMap(readBy))].filter((tile) => !tiles.includes(tile));
  if (inputs.length + sources.length > MOST_VARIABLES) return { tiles, inputs, sources };
  const entities = new Map(tiles.filter((tile) => cells[tile] !== EMPTY).map((tile) => [tile, cells[tile]]));
  const computed = computeTiles(program, entities, [...inputs, ...sources]);
  const isStuck = (tile: number): boolean => !computed.has(tile);
  const path: number[] = [];
  let next = [...entities.keys()].find(isStuck);
  if (next === undefined) return { tiles, inputs, sources, computed };
  for (; !path.includes(next); next = readBy(next).find(isStuck) as number) path.push(next);
  const pinned = path.slice(path.indexOf(next)).find((tile) => INPUT_COUNT[cells[tile]] === 2) ?? next;
  return withoutLoops(
    program,
    tiles.filter((tile) => tile !== pinned),
  );
}

function fill(backend: Backend, spec: Specification): Promise<Filling | undefined> {
  return withEngine(
    backend,
    async (engine) => {
      const synthesizer = new Synthesizer(spec, engine);
      for (;;) {
        const outcome = await synthesizer.advance(CONFLICTS_PER_TRY);
        if (outcome !== 'closer') return typeof outcome === 'string' ? undefined : outcome;
      }
    },
    'queries',
  );
}
