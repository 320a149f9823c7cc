import type { GridwrightError } from '../../grid/error.js';
import { MAX_FORMULA_DEPTH } from '../../grid/limits.js';
import { FALSE, type Literal, MAX_NAMES, Netlist, negate, nodeOf, TRUE } from './netlist.js';
import type { Source } from './source.js';
import { describeToken, type Operator, type Token, Tokens } from './tokens.js';

export interface Definition {
  readonly name: string;
  readonly value: Literal;
  readonly offset: number;
}

export interface Formula {
  /** The syntax trees of all lines. Each name is one labelled input, whether it is defined or not. */
  readonly tree: Netlist;
  /** What each line is: a formula that must hold, or a name that it defines. */
  readonly lines: readonly { readonly root: Literal; readonly required: boolean }[];
  /** By the node of the name. */
  readonly definitions: ReadonlyMap<number, Definition>;
}

/** Operands joined by one operator, still waiting for the last. A chain of any length is one level deep. */
interface Chain {
  readonly operator: Operator;
  readonly operands: Literal[];
}

/** An open bracket, with the chains around it. */
interface Group {
  readonly bracket: Token;
  readonly negated: boolean;
  readonly outerChains: Chain[];
}

const BINDING: Readonly<Record<Operator, number>> = { '&': 5, '^': 4, '|': 3, '->': 2, '<->': 1 };

/** Keeps the lines and open chains within the default heap. */
const MOST_USES = 4_000_000;

const isOperator = (kind: string): kind is Operator => kind in BINDING;
const endsLine = ({ kind }: Token): boolean => kind === 'newline' || kind === 'end';

export function parseFormula(source: Source): Formula {
  return new Parser(source).parse();
}

/** An operator-precedence parser with its own stacks, so that no input can overflow the call stack. */
class Parser {
  private readonly tokens: Tokens;
  private readonly tree: Netlist;
  private readonly lines: { root: Literal; required: boolean }[] = [];
  private readonly definitions = new Map<number, Definition>();
  private readonly names = new Map<string, Literal>();
  private readonly groups: Group[] = [];
  /** The open chains of the innermost group, each binding tighter than the one before. */
  private chains: Chain[] = [];
  private operandCount = 0;

  constructor(private readonly source: Source) {
    this.tokens = new Tokens(source);
    this.tree = new Netlist(source.place);
  }

  parse(): Formula {
    for (let first = this.take(); first.kind !== 'end'; first = this.take()) {
      if (first.kind === 'newline') continue;
      if (first.kind === 'name' && this.tokens.next.kind === '=') this.readDefinition(first);
      else this.lines.push({ root: this.readFormula(first), required: true });
    }
    if (this.lines.length === 0) {
      throw this.source.error(0, 'there is nothing to compile: write a formula such as a & !b, or DIMACS CNF', 'empty');
    }
    return { tree: this.tree, lines: this.lines, definitions: this.definitions };
  }

  /** The next token. A line goes on for as long as a bracket is open. */
  private take(): Token {
    while (this.groups.length > 0 && this.tokens.next.kind === 'newline') this.tokens.take();
    return this.tokens.take();
  }

  private readDefinition(token: Token): void {
    const { text: name, offset } = token;
    const root = this.literalOfName(token);
    const earlier = this.definitions.get(nodeOf(root));
    if (earlier) {
      const line = this.source.lineOf(earlier.offset);
      const advice = `choose another name, or write ${name} <-> (…) to require that the two are equal`;
      throw this.source.error(offset, `${name} is already defined on line ${line}: ${advice}`);
    }
    this.take();
    this.definitions.set(nodeOf(root), { name, offset, value: this.readFormula(this.take()) });
    this.lines.push({ root, required: false });
  }

  /** Reads from `first` to the end of the line. */
  private readFormula(first: Token): Literal {
    let value = this.readOperand(first);
    for (;;) {
      const token = this.take();
      if (isOperator(token.kind)) {
        this.extendChain(token.kind, value);
        value = this.readOperand(this.take());
      } else if (token.kind === ')') value = this.closeGroup(token, value);
      else if (endsLine(token) && this.groups.length === 0) return this.closeChains(value, 0);
      else throw this.missingOperator(token);
    }
  }

  /** Reads a name or constant, and the nots and opening brackets before it. */
  private readOperand(first: Token): Literal {
    if (++this.operandCount > MOST_USES) {
      throw this.source.error(first.offset, 'a formula uses names and constants at most 4,000,000 times', 'too-large');
    }
    let negated = false;
    let token = first;
    for (; token.kind === '!' || token.kind === '('; token = this.take()) {
      if (token.kind === '(') this.openGroup(token, negated);
      negated = token.kind === '!' && !negated;
    }
    const value = this.literalOfAtom(token);
    return negated ? negate(value) : value;
  }

  private literalOfAtom(token: Token): Literal {
    if (token.kind === 'name') return this.literalOfName(token);
    if (token.kind === 'true') return TRUE;
    if (token.kind === 'false') return FALSE;
    const advice = endsLine(token) && this.groups.length === 0 ? '; to go on to another line, use brackets' : '';
    const message = `expected a name, true, false, ! or (, but found ${describeToken(token)}${advice}`;
    throw this.source.error(token.offset, message);
  }

  private literalOfName({ text: name, offset }: Token): Literal {
    let literal = this.names.get(name);
    if (literal === undefined) {
      if (this.names.size === MAX_NAMES) throw this.source.error(offset, 'the limit is 2,000,000 names', 'too-large');
      literal = this.tree.add('input');
      this.names.set(name, literal);
      this.tree.labels.push({ name, node: nodeOf(literal) });
    }
    return literal;
  }

  private openGroup(bracket: Token, negated: boolean): void {
    if (this.groups.length === MAX_FORMULA_DEPTH) {
      const message = 'brackets nest at most 1,000 deep: define a part on a line of its own, as name = formula';
      throw this.source.error(bracket.offset, message, 'too-large');
    }
    this.groups.push({ bracket, negated, outerChains: this.chains });
    this.chains = [];
  }

  private closeGroup(bracket: Token, last: Literal): Literal {
    const group = this.groups.pop();
    if (!group) throw this.source.error(bracket.offset, 'this ) closes nothing: remove it, or add a ( before it');
    const value = this.closeChains(last, 0);
    this.chains = group.outerChains;
    return group.negated ? negate(value) : value;
  }

  private extendChain(operator: Operator, operand: Literal): void {
    const value = this.closeChains(operand, BINDING[operator]);
    const chain = this.chains.at(-1);
    if (chain?.operator === operator) chain.operands.push(value);
    else this.chains.push({ operator, operands: [value] });
  }

  /** Ends the chains that bind tighter than `binding`, the innermost with `last`, and returns their value. */
  private closeChains(last: Literal, binding: number): Literal {
    let value = last;
    for (let chain = this.chains.at(-1); chain && BINDING[chain.operator] > binding; chain = this.chains.at(-1)) {
      value = this.join(chain, value);
      this.chains.pop();
    }
    return value;
  }

  private join({ operator, operands }: Chain, last: Literal): Literal {
    switch (operator) {
      case '&':
        return this.tree.add('and', [...operands, last]);
      case '^':
        return this.tree.add('xor', [...operands, last]);
      case '|':
        return this.tree.add('or', [...operands, last]);
      case '->':
        // a -> b -> c groups to the right, which makes it !a | !b | c.
        return this.tree.add('or', [...operands.map(negate), last]);
      case '<->':
        // a <-> b is !a ^ b, and so a chain means the same however it is grouped.
        return this.tree.add('xor', [...operands.map(negate), last]);
    }
  }

  private missingOperator(token: Token): GridwrightError {
    const { source } = this;
    const bracket = this.groups.at(-1)?.bracket;
    if (bracket && token.kind === 'end') return source.error(bracket.offset, 'this ( is never closed: add a )');
    if (token.kind === '=' && !bracket) {
      const message = '= defines a name, which stands alone before it: write <-> to require that two sides are equal';
      return source.error(token.offset, message);
    }
    const expected = `expected & ^ | -> <-> or ${bracket ? ')' : 'the end of the line'}`;
    const advice = bracket ? `the ( on line ${source.lineOf(bracket.offset)} is still open` : 'a comment starts with #';
    return source.error(token.offset, `${expected}, but found ${describeToken(token)} (${advice})`);
  }
}
