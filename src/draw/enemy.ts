import { ENEMY, PLAYER } from '../enemy/board.js';
import { DIRECTIONS, type Direction } from '../enemy/solve.js';
import { parse } from '../enemy/syntax.js';
import { requireBoolean, requireChoice, requireInteger } from '../grid/arguments.js';
import { GridwrightError } from '../grid/error.js';
import { describeSize, type Grid, type GridInput, type Size, stepFrom, type Tile, tileAt } from '../grid/grid.js';
import { checkOverlay, requireArray, requireTile, requireTitle } from './guards.js';
import { HEAT } from './palette.js';
import {
  blankLayer,
  type Glyph,
  type Layer,
  type LegendEntry,
  type Mark,
  NO_MARK,
  PAPER,
  type Picture,
  type Tone,
} from './picture.js';

type Distances = Int32Array | readonly (readonly (number | null)[])[];

export interface EnemyOverlay {
  /** The steps that the player takes. */
  readonly path?: readonly Direction[];
  /** The enemy to single out. */
  readonly enemy?: Tile | null;
  /** A distance for each tile, drawn as a heat map: in rows, or flat with -1 for none. */
  readonly distances?: Distances;
  /** Whether the board wraps, as it does by default. */
  readonly wrap?: boolean;
  readonly title?: string;
}

/** In the order of `DIRECTIONS`. */
const SIDES = [
  { rows: -1, cols: 0, arrow: '↑' },
  { rows: 1, cols: 0, arrow: '↓' },
  { rows: 0, cols: -1, arrow: '←' },
  { rows: 0, cols: 1, arrow: '→' },
];

const PIECES: readonly Glyph[] = [
  { symbol: '·', parts: [] },
  { symbol: 'P', parts: [{ figure: 'player' }], accent: 'player' },
  { symbol: 'E', parts: [{ figure: 'enemy' }], accent: 'enemy' },
];

const MARKS: readonly Mark[] = [NO_MARK, { symbol: '*', figures: [], accent: 'alert' }];
const CLOSEST = 1;

/** A closest-enemy board, alone or with a path or a heat map. */
export function enemy(input: GridInput, overlay: EnemyOverlay = {}): Picture {
  const {
    path = [],
    enemy: closest,
    distances,
    wrap = true,
    title,
  } = checkOverlay(overlay, ['path', 'enemy', 'distances', 'wrap', 'title']);
  const board = parse(input);
  const player = board.cells.indexOf(PLAYER);
  const numbers = distances === undefined ? undefined : flatten(distances, board);
  const marks = blankLayer(board, MARKS);
  const legend: LegendEntry[] = [
    { text: 'player', glyph: PLAYER },
    { text: 'enemy', glyph: ENEMY },
  ];
  if (closest) {
    marks.cells[requireTile('enemy', board, closest)] = CLOSEST;
    legend.push({ text: 'closest', glyph: ENEMY, mark: CLOSEST });
  }
  if (numbers) legend.push({ text: 'near', tone: 1 }, { text: 'far', tone: HEAT.length });
  return {
    width: board.width,
    height: board.height,
    title: requireTitle(title),
    wraps: requireBoolean('wrap', wrap),
    tones: numbers ? heatOf(numbers) : blankLayer(board, [PAPER]),
    glyphs: glyphsOf(board, player, requireArray('path', path)),
    marks,
    numbers,
    labels: new Map(),
    legend,
    focus: tileAt(board, Math.max(0, player)),
  };
}

/** The pieces, and under them a trail that joins the sides by which the path enters and leaves each tile. */
function glyphsOf(board: Grid, player: number, path: readonly Direction[]): Layer<Glyph> {
  if (path.length === 0) return { kinds: PIECES, cells: board.cells };
  const kinds = [...PIECES];
  const known = new Map<string, number>();
  const cells = board.cells.slice();
  let [index, entry] = [player, -1];
  for (let step = 0; step <= path.length; step++) {
    const exit = step < path.length ? DIRECTIONS.indexOf(requireChoice('a step of path', path[step], DIRECTIONS)) : -1;
    const key = `${board.cells[index]} ${entry} ${exit}`;
    cells[index] = known.get(key) ?? kinds.push(trailGlyph(PIECES[board.cells[index]], entry, exit)) - 1;
    known.set(key, cells[index]);
    // Opposite sides are neighbours in SIDES.
    if (exit >= 0) [index, entry] = [stepFrom(board, index, SIDES[exit].rows, SIDES[exit].cols), exit ^ 1];
  }
  return { kinds, cells };
}

function trailGlyph(piece: Glyph, entry: number, exit: number): Glyph {
  const trail = [entry, exit].flatMap((side) => (side < 0 ? [] : [{ figure: 'trail', toward: SIDES[side] } as const]));
  if (piece.accent || exit < 0) return { ...piece, parts: [...trail, ...piece.parts] };
  const toward = SIDES[exit];
  return { symbol: toward.arrow, parts: [...trail, { figure: 'heading', toward }], accent: 'player' };
}

function flatten(distances: Distances, size: Size): Int32Array {
  const { width, height } = size;
  const fits =
    distances instanceof Int32Array
      ? distances.length === width * height
      : requireArray('distances', distances).length === height && distances.every((row) => row?.length === width);
  if (!fits) {
    const place = { argument: 'distances' };
    throw new GridwrightError('wrong-size', `distances must be ${describeSize(size)}, like the board`, { place });
  }
  if (distances instanceof Int32Array) return distances;
  const flat = new Int32Array(width * height);
  for (let index = 0; index < flat.length; index++) {
    const distance = distances[Math.floor(index / width)]?.[index % width];
    flat[index] = distance === null ? -1 : requireInteger('a distance', distance, 0, 2 ** 31 - 1);
  }
  return flat;
}

function heatOf(distances: Int32Array): Layer<Tone> {
  let farthest = 1;
  for (let index = 0; index < distances.length; index++) farthest = Math.max(farthest, distances[index]);
  const scale = (HEAT.length - 1) / farthest;
  const cells = new Uint8Array(distances.length);
  for (let index = 0; index < cells.length; index++) {
    if (distances[index] >= 0) cells[index] = 1 + Math.round(distances[index] * scale);
  }
  return { kinds: [PAPER, ...HEAT.map((paint) => ({ paint, letter: '' }))], cells };
}
