export const THEMES = ['light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** From nearest to farthest. Lightness changes one way all along, so the ramp survives grey print. */
export const HEAT = ['heat0', 'heat1', 'heat2', 'heat3', 'heat4', 'heat5', 'heat6', 'heat7'] as const;

export type PaintName = 'paper' | 'red' | 'blue' | 'lit' | (typeof HEAT)[number];
export type AccentName = 'alert' | 'player' | 'enemy';

export interface Paint {
  readonly fill: string;
  readonly ink: string;
  readonly hatch?: string;
}

/** Every colour is `#rrggbb`. */
export interface Palette {
  readonly background: string;
  readonly text: string;
  readonly muted: string;
  readonly line: string;
  /** Sets a mark off from any tile. */
  readonly outline: string;
  readonly paints: Readonly<Record<PaintName, Paint>>;
  readonly accents: Readonly<Record<AccentName, string>>;
}

export const BLACK = '#1b2030';
export const WHITE = '#ffffff';

const ACCENTS = { alert: '#ffc21a', player: '#0b8f78', enemy: '#d81b4a' };

const HEAT_PAINTS = {
  heat0: { fill: '#fff1c2', ink: BLACK },
  heat1: { fill: '#fdd99b', ink: BLACK },
  heat2: { fill: '#f9b98a', ink: BLACK },
  heat3: { fill: '#e9988c', ink: BLACK },
  heat4: { fill: '#c57f9b', ink: BLACK },
  heat5: { fill: '#8d649e', ink: WHITE },
  heat6: { fill: '#5d4e8f', ink: WHITE },
  heat7: { fill: '#353a6b', ink: WHITE },
};

/** Red is light and hatched, blue is dark and plain: they differ to every eye and on every printer. */
export const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: {
    background: WHITE,
    text: BLACK,
    muted: '#626b80',
    line: '#b4bbcb',
    outline: BLACK,
    paints: {
      paper: { fill: '#f8f9fc', ink: BLACK },
      red: { fill: '#ffb9ad', ink: '#4a120d', hatch: '#f79c8e' },
      blue: { fill: '#2a5bd0', ink: WHITE },
      lit: { fill: '#11695f', ink: WHITE },
      ...HEAT_PAINTS,
    },
    accents: ACCENTS,
  },
  dark: {
    background: '#12151d',
    text: '#e7eaf3',
    muted: '#98a1b6',
    line: '#4a536b',
    outline: BLACK,
    paints: {
      paper: { fill: '#1e2330', ink: '#e7eaf3' },
      red: { fill: '#f09b8e', ink: '#3a0d09', hatch: '#e18173' },
      blue: { fill: '#2853bd', ink: WHITE },
      lit: { fill: '#5fd3bf', ink: '#0b2b27' },
      ...HEAT_PAINTS,
    },
    accents: ACCENTS,
  },
};

const BARE = { fill: WHITE, ink: '#000000' };
const SHADED = { fill: '#444444', ink: WHITE };

/** For paper, in greys alone. Blue is shaded and red is left bare, as a pencil would have them. */
export const PRINT_PALETTE: Palette = {
  background: WHITE,
  text: '#000000',
  muted: '#444444',
  line: '#555555',
  outline: '#000000',
  paints: { ...HEAT_PAINTS, paper: BARE, red: BARE, blue: SHADED, lit: { ...BARE, fill: '#cccccc' } },
  accents: { alert: '#000000', player: '#000000', enemy: '#555555' },
};

export type Rgb = [red: number, green: number, blue: number];

export function rgbOf(color: string): Rgb {
  const bits = Number.parseInt(color.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** The colour that lies `share` of the way from one colour to another. */
export function mix(from: string, to: string, share: number): string {
  const target = rgbOf(to);
  const channels = rgbOf(from).map((channel, at) => Math.round(channel + (target[at] - channel) * share));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
