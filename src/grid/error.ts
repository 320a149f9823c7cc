import type { Tile } from './grid.js';

export type ErrorCode =
  | 'ambiguous'
  | 'bad-argument'
  | 'bad-label'
  | 'bad-move'
  | 'empty'
  | 'file'
  | 'impossible'
  | 'not-text'
  | 'player'
  | 'ragged'
  | 'solver'
  | 'syntax'
  | 'too-large'
  | 'unknown-symbol'
  | 'unsolvable'
  | 'wrong-size';

/** Where a fault is: in a text (line and column from 1), on a grid, or in a named argument. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly tile?: Tile;
  readonly argument?: string;
}

/** Two rows and two columns of a toggling grid whose four crossings hold an odd number of zeros. */
export interface Witness {
  readonly rows: readonly [number, number];
  readonly cols: readonly [number, number];
}

export interface ErrorDetails {
  readonly place?: Place;
  readonly excerpt?: string;
  readonly witness?: Witness;
}

/** A process may hold the library twice, by `import` and by `require`. Both copies know their errors by this. */
const BRAND = Symbol.for('gridwright.error');

/** The one error that bad input throws. Its message starts with `file:line:column`, as far as those are known. */
export class GridwrightError extends Error {
  override readonly name = 'GridwrightError';
  readonly code: ErrorCode;
  readonly place: Place;
  /** The faulty line and, below it, a caret. */
  readonly excerpt?: string;
  /** Why a toggling grid has no solution; set with the code `unsolvable`. */
  readonly witness?: Witness;

  static {
    Object.defineProperty(GridwrightError.prototype, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must get the ordinary test.
    return this === GridwrightError ? BRAND in Object(value) : Function.prototype[Symbol.hasInstance].call(this, value);
  }

  constructor(code: ErrorCode, message: string, { place = {}, excerpt, witness }: ErrorDetails = {}) {
    super(prefixOf(place) + message);
    this.code = code;
    this.place = place;
    this.excerpt = excerpt;
    this.witness = witness;
  }
}

function prefixOf({ file, line, column }: Place): string {
  const parts = [file ?? (line === undefined ? undefined : '<input>'), line, column].filter(
    (part) => part !== undefined,
  );
  return parts.length === 0 ? '' : `${parts.join(':')}: `;
}
