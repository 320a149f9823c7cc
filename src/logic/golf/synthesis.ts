// Exact synthesis: a SAT solver chooses an entity for each of some tiles, so that they compute given functions.

import type { Size } from '../../grid/grid.js';
import { pushAnd } from '../circuit/tseitin.js';
import { EMPTY, ENTITIES, IS_OR, NEGATES } from '../entities.js';
import type { Engine } from '../sat/engine.js';
import { type Computed, computeTiles, type Truth, tilesRead } from './truth.js';

export interface Demand {
  readonly truth: Truth;
  /** Where it is wanted. By default, on any of the tiles that has an entity. */
  readonly tile?: number;
  /** The variables from which a path may lead to that tile. By default all. */
  readonly support?: number;
}

/** The variables of the functions are first the inputs, each an empty tile to be placed, and then the sources. */
export interface Specification {
  readonly size: Size;
  /** The tiles to fill. */
  readonly tiles: readonly number[];
  readonly inputCount: number;
  /** The other tiles that they may read. */
  readonly sources: readonly number[];
  readonly demands: readonly Demand[];
  allowsEntity?(tile: number, entity: number): boolean;
  allowsInput?(tile: number, input: number): boolean;
  allowsOutput?(tile: number): boolean;
}

/** A way to meet a specification. It has no loop, and reads no empty tile but the inputs. */
export interface Filling {
  /** Of the tiles that are not empty. */
  readonly entities: ReadonlyMap<number, number>;
  readonly inputTiles: readonly number[];
  readonly demandTiles: readonly number[];
}

/** What a tile may be. Each is a literal. */
interface Choices {
  readonly spare: number;
  readonly inputs: ReadonlyMap<number, number>;
  readonly entities: readonly { readonly entity: number; readonly reads: number[]; readonly chosen: number }[];
}

/** With more variables than this, a row is encoded only when a filling gets it wrong. Most never are. */
const MOST_VARIABLES_AT_ONCE = 3;

export class Synthesizer {
  private literalCount = 2;
  private readonly variableCount: number;
  private readonly choices = new Map<number, Choices>();
  /** For each demand, the tiles that may meet it, each with the literal that says that it does. */
  private readonly places: Map<number, number>[];

  /** The engine is its own from now on. */
  constructor(
    private readonly spec: Specification,
    readonly engine: Engine,
  ) {
    this.variableCount = spec.inputCount + spec.sources.length;
    for (const tile of spec.tiles) this.choices.set(tile, this.choicesFor(tile));
    for (let input = 0; input < spec.inputCount; input++)
      this.exactlyOne([...this.choices.values()].flatMap(({ inputs }) => inputs.get(input) ?? []));
    this.places = spec.demands.map((demand) => this.placesFor(demand));
    this.forbidLoopsAndWaste();
    const rows = this.variableCount > MOST_VARIABLES_AT_ONCE ? 1 : 2 ** this.variableCount;
    for (let row = 0; row < rows; row++) this.addRow(row);
  }

  /** Searches on, for so many conflicts or until it has learnt of one more row. */
  async advance(conflicts: number): Promise<Filling | 'impossible' | 'closer' | 'undecided'> {
    const isSatisfiable = await this.engine.solveWithin({ conflicts });
    if (!isSatisfiable) return isSatisfiable === false ? 'impossible' : 'undecided';
    const filling = this.decode();
    const row = this.wrongRow(filling);
    if (row === undefined) return filling;
    this.addRow(row);
    return 'closer';
  }

  private fresh(): number {
    this.literalCount += 2;
    return this.literalCount - 2;
  }

  private exactlyOne(literals: readonly number[]): void {
    this.engine.addClause(literals);
    for (const [at, literal] of literals.entries())
      for (let other = 0; other < at; other++) this.engine.addClause([literal ^ 1, literals[other] ^ 1]);
  }

  private choicesFor(tile: number): Choices {
    const { size, tiles, sources, inputCount, allowsEntity, allowsInput } = this.spec;
    const effects = new Set<string>();
    const entities = [...ENTITIES.keys()].flatMap((entity) => {
      const reads = tilesRead(size, tile, entity);
      const isUseless = entity === EMPTY || reads.includes(tile) || reads[0] === reads[1];
      if (isUseless || !reads.every((read) => tiles.includes(read) || sources.includes(read))) return [];
      // On a narrow torus, several entities do the same.
      const effect = `${reads} ${NEGATES[entity]} ${IS_OR[entity]}`;
      if (effects.has(effect) || allowsEntity?.(tile, entity) === false) return [];
      effects.add(effect);
      return { entity, reads, chosen: this.fresh() };
    });
    const inputs = new Map<number, number>();
    for (let input = 0; input < inputCount; input++)
      if (allowsInput?.(tile, input) !== false) inputs.set(input, this.fresh());
    const spare = this.fresh();
    this.exactlyOne([spare, ...inputs.values(), ...entities.map(({ chosen }) => chosen)]);
    return { spare, inputs, entities };
  }

  private placesFor({ tile: wanted }: Demand): Map<number, number> {
    const places = new Map<number, number>();
    for (const [tile, { spare, entities }] of this.choices) {
      if (tile === wanted) places.set(tile, spare ^ 1);
      if (wanted !== undefined || this.spec.allowsOutput?.(tile) === false) continue;
      const here = this.fresh();
      this.engine.addClause([here ^ 1, ...entities.map(({ chosen }) => chosen)]);
      places.set(tile, here);
    }
    this.exactlyOne([...places.values()]);
    return places;
  }

  /** Encodes which tiles each one depends on. None may depend on itself, and each entity must have a reader. */
  private forbidLoopsAndWaste(): void {
    const { engine, choices, spec } = this;
    const ends = [...spec.tiles, ...spec.sources];
    const dependsOn = new Map(spec.tiles.map((tile) => [tile, ends.map(() => this.fresh())]));
    const uses = new Map(spec.tiles.map((tile) => [tile, this.places.flatMap((places) => places.get(tile) ?? [])]));
    for (const [tile, { entities }] of choices) {
      const own = dependsOn.get(tile) as number[];
      engine.addClause([own[ends.indexOf(tile)] ^ 1]);
      for (const read of new Set(entities.flatMap(({ reads }) => reads))) {
        const edge = this.fresh();
        const others = entities.filter(({ reads }) => reads.includes(read)).map(({ chosen }) => chosen ^ 1);
        pushAnd(engine, edge ^ 1, others);
        engine.addClause([edge ^ 1, own[ends.indexOf(read)]]);
        if (!choices.has(read)) continue;
        engine.addClause([edge ^ 1, (choices.get(read) as Choices).spare ^ 1]);
        uses.get(read)?.push(edge);
        for (const [at, far] of (dependsOn.get(read) as number[]).entries())
          engine.addClause([edge ^ 1, far ^ 1, own[at]]);
      }
    }
    for (const [tile, { spare, inputs }] of choices) {
      if (!spec.demands.some((demand) => demand.tile === tile))
        engine.addClause([spare, ...inputs.values(), ...(uses.get(tile) as number[])]);
    }
    for (const { tile = -1, support = -1 } of spec.demands) {
      for (const [source, literal] of dependsOn.get(tile)?.slice(spec.tiles.length).entries() ?? [])
        if (!((support >> (spec.inputCount + source)) & 1)) engine.addClause([literal ^ 1]);
    }
  }

  /** Encodes the colours of all tiles in one row of the table. */
  private addRow(row: number): void {
    const { engine, spec } = this;
    const blue = new Map([...spec.tiles, ...spec.sources].map((tile) => [tile, this.fresh()]));
    const colored = (tile: number, color: number): number => (blue.get(tile) as number) ^ (color & 1) ^ 1;
    for (const [at, tile] of spec.sources.entries()) engine.addClause([colored(tile, row >> (spec.inputCount + at))]);
    for (const [tile, { spare, inputs, entities }] of this.choices) {
      engine.addClause([spare ^ 1, colored(tile, 0)]);
      for (const [input, chosen] of inputs) engine.addClause([chosen ^ 1, colored(tile, row >> input)]);
      for (const { entity, reads, chosen } of entities) {
        const operands = reads.map((read) => colored(read, 1 ^ IS_OR[entity] ^ NEGATES[entity]));
        pushAnd(engine, colored(tile, 1 ^ IS_OR[entity]), operands, chosen ^ 1);
      }
    }
    for (const [at, { truth }] of spec.demands.entries()) {
      const color = Number((truth >> BigInt(row)) & 1n);
      for (const [tile, here] of this.places[at]) engine.addClause([here ^ 1, colored(tile, color)]);
    }
  }

  private decode(): Filling {
    const holds = (literal: number): boolean => this.engine.value(literal >> 1) !== (literal & 1);
    const entities = new Map<number, number>();
    const inputTiles: number[] = [];
    for (const [tile, choices] of this.choices) {
      for (const { entity, chosen } of choices.entities) if (holds(chosen)) entities.set(tile, entity);
      for (const [input, chosen] of choices.inputs) if (holds(chosen)) inputTiles[input] = tile;
    }
    const demandTiles = this.places.flatMap((places) =>
      [...places].flatMap(([tile, here]) => (holds(here) ? tile : [])),
    );
    return { entities, inputTiles, demandTiles };
  }

  private wrongRow({ entities, inputTiles, demandTiles }: Filling): number | undefined {
    const { size, sources, demands } = this.spec;
    const computed = computeTiles(size, entities, [...inputTiles, ...sources]);
    const errors = demands.map(({ truth }, at) => truth ^ (computed.get(demandTiles[at]) as Computed).truth);
    const wrong = BigInt.asUintN(
      2 ** this.variableCount,
      errors.reduce((all, error) => all | error, 0n),
    );
    return wrong === 0n ? undefined : wrong.toString(2).length - 1;
  }
}
