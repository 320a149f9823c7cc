import { describeValue } from '../../grid/arguments.js';
import { isBlank, isLineBreak, type Source } from './source.js';

export type Operator = '&' | '^' | '|' | '->' | '<->';
export type TokenKind = Operator | '!' | '(' | ')' | '=' | 'true' | 'false' | 'name' | 'newline' | 'end';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly offset: number;
}

/** Each spelling in lower case, and what it means. */
const SPELLINGS = new Map<string, TokenKind>(
  (
    [
      ['!', 'not', '~', '¬'],
      ['&', 'and', '&&', '∧'],
      ['^', 'xor', '⊕'],
      ['|', 'or', '||', '∨'],
      ['->', '=>', '→'],
      ['<->', '<=>', '↔'],
      ['('],
      [')'],
      ['='],
      ['true'],
      ['false'],
    ] as const
  ).flatMap((spellings) => spellings.map((spelling) => [spelling, spellings[0]] as const)),
);

/** What to write in place of a symbol that other languages have. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^==$/, 'write <-> for "is equal to", or one = to define a name'],
  [/^!=$/, 'write ^ for "differs from"'],
  [/^[01]$/, 'the constants are true and false'],
  [/^\d/, 'a name starts with a letter or _'],
  [/^[+]$/, 'write | for or'],
  [/^[*·]$/, 'write & for and'],
  [/^[-<>]$/, 'write ! for not, -> for implies, and <-> for if and only if'],
  [/^[[\]{}]$/, 'only round brackets group, and a name has only letters, digits and _'],
  [/^[,;]$/, 'put each formula on a line of its own, or join them with &'],
  [/^[/%]$/, 'a comment starts with #'],
];
const GENERAL_ADVICE = 'a formula is made of names, true, false, ! & ^ | -> <-> and round brackets';

const LONGEST_NAME = 255;

/** Cuts a formula into tokens, with one token of look-ahead. */
export class Tokens {
  // Built here and not at load, because Unicode classes are slow to set up.
  private readonly word = new RegExp(String.raw`[\p{L}\p{N}\p{M}_]{1,${LONGEST_NAME + 1}}`, 'uy');
  private readonly symbol = /<[-=]>|[-=]>|&&|\|\||[=!]=|./suy;
  private offset = 0;
  /** The token that `take` returns next. */
  next: Token;

  constructor(private readonly source: Source) {
    this.next = this.scan();
  }

  take(): Token {
    const token = this.next;
    this.next = this.scan();
    return token;
  }

  private scan(): Token {
    const { source } = this;
    let offset = this.offset;
    while (offset < source.text.length && isBlank(source.text[offset])) offset++;
    if (source.isRemarkAt(offset)) offset = source.endOfLine(offset);
    const token = this.tokenAt(offset);
    this.offset = offset + token.text.length;
    return token;
  }

  private tokenAt(offset: number): Token {
    const first = this.source.text[offset];
    if (first === undefined) return { kind: 'end', text: '', offset };
    if (isLineBreak(first)) return { kind: 'newline', text: first, offset };

    const word = this.match(this.word, offset);
    const text = word ?? this.match(this.symbol, offset) ?? first;
    const kind = SPELLINGS.get(text.toLowerCase());
    if (kind) return { kind, text, offset };
    if (word === undefined || /\d/.test(first)) {
      const advice = ADVICE.find(([pattern]) => pattern.test(text))?.[1] ?? GENERAL_ADVICE;
      throw this.source.error(offset, `unexpected ${describeValue(text)}: ${advice}`, 'unknown-symbol');
    }
    if (word.length > LONGEST_NAME) throw this.source.error(offset, `a name has at most ${LONGEST_NAME} characters`);
    return { kind: 'name', text, offset };
  }

  private match(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.source.text)?.[0];
  }
}

export function describeToken({ kind, text }: Token): string {
  return kind === 'newline' || kind === 'end' ? 'the end of the line' : describeValue(text);
}
