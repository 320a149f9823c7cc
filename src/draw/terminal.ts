import { requireBoolean, requireInteger } from '../grid/arguments.js';
import { describeSize } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import { requirePicture } from './guards.js';
import { BLACK, PALETTES, type Paint, rgbOf, WHITE } from './palette.js';
import { type Look, lookAt, type Picture, type Region } from './picture.js';
import { inert } from './text.js';

export interface TerminalOptions {
  /** Whether to use ANSI colours. The text is the same either way. */
  readonly color?: boolean;
  /** The room there is for the grid and its rulers. A grid that needs more is squeezed, and then clipped. */
  readonly columns?: number;
  readonly rows?: number;
}

interface TextFit {
  readonly region: Region;
  /** The columns that a tile takes. With only one, it shows the most telling of its characters. */
  readonly tileWidth: number;
  /** The columns left of the grid. */
  readonly gutter: number;
}

/** Without a stated limit, a huge grid still has to fit in a string. */
const MOST_COLUMNS = 4096;
const MOST_ROWS = 1024;

/** The picture as lines of text, each ending in a newline. */
export function toTerminal(picture: Picture, options: TerminalOptions = {}): string {
  requirePicture(picture);
  const {
    color = false,
    columns = MOST_COLUMNS,
    rows = MOST_ROWS,
  } = checkOptions(options, ['color', 'columns', 'rows']);
  const layout = fitText(picture, requireInteger('columns', columns, 1), requireInteger('rows', rows, 1));
  const writer = new TerminalWriter(picture, layout, requireBoolean('color', color));
  const lines = picture.title ? [writer.styled('1', inert(picture.title))] : [];
  lines.push(...writer.ruler());
  for (let row = layout.region.top; row < layout.region.bottom; row++) lines.push(writer.row(row));
  lines.push(...writer.legend(columns), ...clippingNote(picture, layout.region));
  return `${lines.join('\n')}\n`;
}

function fitText(picture: Picture, columns: number, rows: number): TextFit {
  const { width, height, handles, numbers, focus = { row: 0, col: 0 } } = picture;
  const gutter = String(height - 1).length + (handles ? 2 : 1);
  const room = Math.max(1, columns - gutter);
  const letter = picture.tones.kinds.some((tone) => tone.letter !== '') ? 1 : 0;
  // Before a number there may stand a piece or an arrow.
  const text = numbers ? String(largest(numbers)).length + 1 : 1 + letter;
  const roomy = Math.max(text + 2, handles ? String(width + height - 1).length + 1 : 0);
  const tileWidth = [roomy, text + 1].find((candidate) => candidate * width <= room) ?? (numbers ? text + 1 : 1);
  const [left, right] = around(focus.col, Math.max(1, Math.floor(room / tileWidth)), width);
  const [top, bottom] = around(focus.row, Math.max(1, rows - 1), height);
  return { region: { top, left, bottom, right }, tileWidth, gutter };
}

function largest(numbers: Int32Array): number {
  let most = 0;
  for (let at = 0; at < numbers.length; at++) most = Math.max(most, numbers[at]);
  return most;
}

/** At most `room` of `length` places, with `focus` near their middle. */
function around(focus: number, room: number, length: number): [number, number] {
  const from = Math.max(0, Math.min(focus - (room >> 1), length - room));
  return [from, Math.min(length, from + room)];
}

function clippingNote(picture: Picture, { top, left, bottom, right }: Region): string[] {
  if (bottom - top === picture.height && right - left === picture.width) return [];
  return [`Clipped to rows ${top}-${bottom - 1} and cols ${left}-${right - 1} of ${describeSize(picture)}.`];
}

class TerminalWriter {
  constructor(
    private readonly picture: Picture,
    private readonly layout: TextFit,
    private readonly color: boolean,
  ) {}

  styled(codes: string, text: string): string {
    return this.color && codes !== '' ? `\x1b[${codes}m${text}\x1b[0m` : text;
  }

  /** Column numbers, as many as fit, or the moves that invert the columns with a `*` above each chosen one. */
  ruler(): string[] {
    const { handles, height } = this.picture;
    const { region, tileWidth, gutter } = this.layout;
    const first = handles ? height : 0;
    const needed = String(first + region.right - 1).length + 1;
    const step = [1, 2, 5].find((candidate) => candidate * tileWidth >= needed) ?? 10;
    const end = gutter + (region.right - region.left) * tileWidth;
    let [numbers, stars] = ['', ''];
    for (let col = region.left; col < region.right; col++) {
      const at = gutter + (col - region.left) * tileWidth + Math.min(1, tileWidth - 1);
      const text = String(first + col);
      if (col % step === 0 && at + text.length <= end) numbers = numbers.padEnd(at) + text;
      if (handles?.[first + col]) stars = `${stars.padEnd(at)}*`;
    }
    return [...(stars ? [this.styled('1', stars)] : []), this.styled('2', numbers)];
  }

  row(row: number): string {
    const { picture } = this;
    const { region, tileWidth, gutter } = this.layout;
    const chosen = picture.handles?.[row];
    let line = this.styled(chosen ? '1' : '2', `${chosen ? '*' : ''}${row} `.padStart(gutter));
    let [codes, run] = ['', ''];
    for (let index = row * picture.width + region.left, col = region.left; col < region.right; col++, index++) {
      const look = lookAt(picture, index);
      const next = this.codesOf(look);
      if (next !== codes) [line, codes, run] = [line + (run && this.styled(codes, run)), next, ''];
      run += this.textOf(look, tileWidth, picture.numbers?.[index]);
    }
    return line + this.styled(codes, run);
  }

  /** Glyphs that are the puzzle's own symbols need no explaining; tones, marks and moves do. */
  legend(columns: number): string[] {
    const { tones, glyphs, marks, legend, handles } = this.picture;
    const entries = legend.flatMap(({ text, tone = 0, glyph = 0, mark = 0 }) => {
      const { accent, symbol } = glyphs.kinds[glyph];
      const glyphSign = accent ? symbol : '';
      const sign = mark > 0 ? marks.kinds[mark].symbol : glyph > 0 ? glyphSign : tones.kinds[tone].letter;
      return sign ? [{ sign, text, codes: this.codesOf({ tone, glyph, mark }) }] : [];
    });
    if (handles?.includes(1)) entries.push({ sign: '*', text: 'move', codes: '1' });
    const lines: string[] = [];
    let used = Infinity;
    for (const { sign, text, codes } of entries) {
      const [entry, width] = [`${this.styled(codes, ` ${sign} `)} ${text}`, text.length + 6];
      if (used + width > columns) [lines[lines.length], used] = [entry, width];
      else [lines[lines.length - 1], used] = [`${lines.at(-1)}  ${entry}`, used + width];
    }
    return lines;
  }

  private textOf({ tone, glyph, mark }: Look, width: number, number = -1): string {
    const { letter } = this.picture.tones.kinds[tone];
    const { symbol } = this.picture.glyphs.kinds[glyph];
    const { symbol: sign, accent } = this.picture.marks.kinds[mark];
    if (width === 1) return accent ? sign : letter || symbol;
    if (number < 0) return (sign + symbol + letter).padEnd(width);
    return (sign + (glyph === 0 ? '' : symbol) + number).padEnd(width);
  }

  private codesOf({ tone, glyph, mark }: Look): string {
    if (!this.color) return '';
    const { tones, glyphs, marks } = this.picture;
    const { paints, accents } = PALETTES.light;
    const accent = glyphs.kinds[glyph].accent ?? marks.kinds[mark].accent;
    if (accent) return `1;${codesOfPaint({ fill: accents[accent], ink: accent === 'alert' ? BLACK : WHITE })}`;
    // Paper is the terminal's own background, whichever that is.
    const { paint } = tones.kinds[tone];
    return paint === 'paper' ? '' : codesOfPaint(paints[paint]);
  }
}

function codesOfPaint({ fill, ink }: Paint): string {
  return `48;5;${nearestAnsi(fill)};38;5;${nearestAnsi(ink)}`;
}

/** The nearest colour in the 6x6x6 cube of 256-colour terminals, whose levels are 0, 95, 135, 175, 215 and 255. */
function nearestAnsi(color: string): number {
  const levels = rgbOf(color).map((value) => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40))));
  return 16 + 36 * levels[0] + 6 * levels[1] + levels[2];
}
