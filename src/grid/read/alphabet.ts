import { describeValue } from '../arguments.js';

/** The value of a character that is not a tile. No tile's value has this bit. */
export const NO_TILE = 0x80;

export interface AlphabetRules {
  /** What a grid in this alphabet is called: "a toggling grid". */
  readonly name: string;
  /** The symbol of each cell value, in ASCII. Letters are read in either case. */
  readonly symbols: string;
  /** Another spelling of each cell value, where there is one. */
  readonly aliases?: readonly (string | undefined)[];
  /** Other ways to write a whole grid, each with a word in lower case for each cell value. */
  readonly notations?: readonly (readonly string[])[];
  /** The symbol that a grid has exactly once. */
  readonly unique?: string;
  /** The value of a spreadsheet's empty cell. Without one, an empty cell is an error. */
  readonly empty?: number;
  /** What to say of a symbol that people are known to write by mistake. */
  readonly advice: Readonly<Record<string, string>>;
}

/** The symbols of one kind of grid. It is all that the reader knows about a puzzle. */
export class Alphabet {
  /** The cell value of each byte. */
  readonly values = new Uint8Array(256).fill(NO_TILE);
  readonly empty: number | undefined;
  /** Whether the tiles are digits, so that a line of words can be told from a row. */
  readonly numeric: boolean;
  /** The symbols as a message lists them. */
  readonly choices: string;
  private readonly words: readonly string[];
  private readonly aliases = new Map<number, number>();

  constructor(readonly rules: AlphabetRules) {
    const { symbols, aliases = [], empty } = rules;
    for (let value = 0; value < symbols.length; value++) {
      this.values[symbols[value].toLowerCase().charCodeAt(0)] = value;
      this.values[symbols[value].toUpperCase().charCodeAt(0)] = value;
      const alias = aliases[value];
      if (alias) this.aliases.set(alias.charCodeAt(0), value);
    }
    this.choices = [...symbols].join(symbols.length > 3 ? ' ' : ', ').replace(/,(?= .$)/, ' and');
    this.words = rules.notations?.flat() ?? [];
    this.empty = empty;
    this.numeric = symbols[0] === '0';
  }

  /** The cell value of a code point, or `NO_TILE`. */
  tileOf(code: number): number {
    return code >= 0 && code < 0x80 ? this.values[code] : (this.aliases.get(code) ?? NO_TILE);
  }

  /** How many characters of `text` are tiles. */
  countTiles(text: string): number {
    let count = 0;
    for (let at = 0; at < text.length; at++) if (this.tileOf(text.charCodeAt(at)) !== NO_TILE) count++;
    return count;
  }

  /** Whether `text` is one tile, in any notation. */
  isTile(text: string): boolean {
    const word = this.numeric ? plainWord(text).replace(/(?<=\d)(\.0*)?(e[+-]0+)?$/, '') : text;
    return (word.length === 1 && this.countTiles(word) === 1) || this.words.includes(word);
  }

  /** Whether `text` is nothing but tiles. */
  spells(text: string): boolean {
    if (this.countTiles(text) === text.length) return text !== '';
    return this.isTile(text) || [...plainWord(text)].every((sign) => this.words.includes(sign));
  }

  /** Says that `symbol` is no tile, and what would be right. */
  describeUnknown(symbol: unknown): string {
    const fact = `unknown symbol ${describeValue(symbol)}: the tiles of ${this.rules.name} are ${this.choices}`;
    const key = typeof symbol === 'number' || typeof symbol === 'string' ? String(symbol) : '';
    if (this.numeric && /^[OolI]$/.test(key)) return `${fact}; did you mean the digit ${/o/i.test(key) ? 0 : 1}?`;
    return Object.hasOwn(this.rules.advice, key) ? `${fact}; ${this.rules.advice[key]}` : fact;
  }
}

/** In lower case, and with a hyphen for a typesetter's minus. */
export const plainWord = (text: string): string => text.toLowerCase().replace(/[\u2013\u2212]/g, '-');
