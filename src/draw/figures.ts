import { WHITE } from './palette.js';

export type Point = readonly [x: number, y: number];

/** Toward a tile so many rows down and so many columns to the right. */
export interface Bearing {
  readonly rows: number;
  readonly cols: number;
}

/** A filled polygon or, given a `width`, a line with round ends. Every output can draw these two. */
export interface Shape {
  readonly points: readonly Point[];
  readonly width?: number;
  /** `#rrggbb`. In a figure it may also be `ink`, `ground`, `accent` or `outline`, which the tile settles. */
  readonly color: string;
}

const STROKE = 0.085;
const CIRCLE_SIDES = 32;

const polygon = (color: string, ...points: Point[]): Shape => ({ points, color });
const line = (color: string, width: number, ...points: Point[]): Shape => ({ points, width, color });

function box(color: string, left: number, top: number, right: number, bottom: number): Shape {
  return polygon(color, [left, top], [right, top], [right, bottom], [left, bottom]);
}

/** A level wire with square ends, so that it can touch the edge of its tile without crossing it. */
function wire(from: number, to: number, y = 0, width = STROKE): Shape {
  return box('ink', from, y - width / 2, to, y + width / 2);
}

/** Corners evenly spread around a centre, taking their distance from it from `radii` in turn. */
function star(color: string, corners: number, radii: number[], [x, y]: Point = [0, 0]): Shape {
  const points = Array.from({ length: corners }, (_, corner): Point => {
    const angle = (2 * Math.PI * corner) / corners;
    const radius = radii[corner % radii.length];
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
  return { points, color };
}

export function disc(color: string, radius: number, centre?: Point): Shape {
  return star(color, CIRCLE_SIDES, [radius], centre);
}

function border(color: string, inset: number, width: number): Shape[] {
  const outer = 0.5 - inset;
  const inner = outer - width;
  return [
    box(color, -outer, -outer, outer, -inner),
    box(color, -outer, inner, outer, outer),
    box(color, -outer, -outer, -inner, outer),
    box(color, inner, -outer, outer, outer),
  ];
}

/** A stripe across the tile where `x + y` is near `sum`. Stripes half a tile apart line up from tile to tile. */
function stripe(sum: number): Shape {
  const ends = (at: number): Point[] => {
    const [low, high] = at <= 0 ? [-0.5, at + 0.5] : [at - 0.5, 0.5];
    return [
      [low, high],
      [high, low],
    ];
  };
  return polygon('ink', ...ends(sum - 0.045), ...ends(sum + 0.045).reverse());
}

const arrowhead = (): Shape => polygon('ink', [0.02, -0.21], [0.36, 0], [0.02, 0.21]);

/**
 * Each figure fits a tile one unit wide with its centre at 0, 0, and faces left: an entity's wire runs to the side
 * that it reads.
 */
const FIGURES = {
  copy: () => [wire(-0.5, 0.06), arrowhead()],
  jump: () => [wire(-0.5, 0.06, -0.075, 0.06), wire(-0.5, 0.06, 0.075, 0.06), arrowhead()],
  bridge: () =>
    [0.06, 0.15, 0.27, 0.42, 0.58, 0.73, 0.85, 0.94].map((along) =>
      disc('ink', 0.026, [along - 0.5, -0.4 * Math.sqrt(1 - (2 * along - 1) ** 2) ** 1.6]),
    ),
  not: () => [wire(-0.5, 0.16), line('ink', 0.13, [0.16, -0.25], [0.16, 0.25])],
  gateWires: () => [wire(-0.5, 0.5)],
  and: () => [box('ink', -0.27, -0.27, 0.27, 0.27), line('ground', 0.075, [-0.13, 0.12], [0, -0.13], [0.13, 0.12])],
  or: () => [disc('ink', 0.31), disc('ground', 0.24), line('ink', 0.07, [-0.11, -0.08], [0, 0.13], [0.11, -0.08])],
  zero: () => [disc('ink', 0.17), disc('ground', 0.115)],
  one: () => [line('ink', 0.11, [0, -0.17], [0, 0.17])],
  trail: () => [wire(-0.5, 0, 0, 0.1), disc('ink', 0.05)],
  heading: () => [polygon('ink', [-0.16, -0.16], [-0.42, 0], [-0.16, 0.16])],
  player: () => [disc(WHITE, 0.36), disc('accent', 0.31), disc(WHITE, 0.11)],
  enemy: () => [star(WHITE, 16, [0.43, 0.28]), star('accent', 16, [0.35, 0.225])],
  hatch: () => [-0.75, -0.25, 0.25, 0.75].map(stripe),
  ring: () => [...border('outline', 0, 0.115), ...border('accent', 0, 0.095)],
  cross: () => [
    disc('outline', 0.19, [0.3, -0.3]),
    line('accent', 0.055, [0.23, -0.37], [0.37, -0.23]),
    line('accent', 0.055, [0.23, -0.23], [0.37, -0.37]),
  ],
  pin: () => [disc('ink', 0.135, [-0.3, 0.3]), disc('ground', 0.08, [-0.3, 0.3]), disc('ink', 0.04, [-0.3, 0.3])],
  corner: () => [polygon('ink', [0.44, 0.24], [0.44, 0.44], [0.24, 0.44])],
} satisfies Record<string, () => Shape[]>;

export type FigureName = keyof typeof FIGURES;

const LEFT: Bearing = { rows: 0, cols: -1 };

/** The shapes of a figure, turned to face `toward` and with the `colors` of its tile. */
export function figure(name: FigureName, colors: Readonly<Record<string, string>>, toward = LEFT): Shape[] {
  const cos = -Math.sign(toward.cols);
  const sin = -Math.sign(toward.rows);
  return FIGURES[name]().map(({ points, width, color }) => ({
    points: points.map(([x, y]): Point => [x * cos - y * sin, x * sin + y * cos]),
    width,
    color: colors[color] ?? color,
  }));
}

export function tip(color: string, reach: number): Shape {
  return polygon(color, [-reach, 0], [reach, 0], [0, reach]);
}

export function ground(color: string): Shape {
  return box(color, -0.5, -0.5, 0.5, 0.5);
}
