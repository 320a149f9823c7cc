import { FALSE, isNegated, type Literal, type Netlist, negate, nodeOf, simplifyOr, TRUE } from './netlist.js';

/** A wider gate becomes a cascade. Else all its operands would need a column at once. */
const WIDEST_GATE = 8;

/** Builds ands and ors in a netlist. Constants are folded away, and no gate is built twice. */
export class Gates {
  /** By its sorted operands, the value of each or; an and is listed as the or that is its negation. */
  private readonly built = new Map<string, Literal>();
  private readonly labelled = new Set<number>();
  private readonly required = new Set<Literal>();
  private truth: Literal | undefined;

  constructor(private readonly netlist: Netlist) {}

  combine(kind: 'and' | 'or' | 'xor', operands: readonly Literal[]): Literal {
    if (kind === 'xor') return operands.reduce((a, b) => this.xor(a, b));
    let value = this.gate(kind, operands.slice(0, WIDEST_GATE));
    for (let at = WIDEST_GATE; at < operands.length; at += WIDEST_GATE - 1) {
      value = this.gate(kind, [value, ...operands.slice(at, at + WIDEST_GATE - 1)]);
    }
    return value;
  }

  /** A node that has `value` and no other label, so that each name gets a tile to itself. */
  nodeToLabel(value: Literal): number {
    const { netlist } = this;
    let node = nodeOf(value);
    if (value === TRUE || value === FALSE) node = nodeOf(netlist.add('or', [this.heldTrue() ^ value]));
    else if (isNegated(value) || !this.isAnonymousGate(node)) node = nodeOf(netlist.add('or', [value]));
    this.labelled.add(node);
    return node;
  }

  /** The language has no constants, so an input that a clause holds true stands for them. */
  private heldTrue(): Literal {
    if (this.truth === undefined) {
      this.truth = this.netlist.add('input');
      this.netlist.addClause([this.truth]);
    }
    return this.truth;
  }

  /** Adds clauses that make `value` true. An and at the top needs no gate, and an or at the top is the clause. */
  require(value: Literal): void {
    const pending = [value];
    for (let literal = pending.pop(); literal !== undefined; literal = pending.pop()) {
      if (this.required.has(literal)) continue;
      this.required.add(literal);
      const node = nodeOf(literal);
      if (!this.isAnonymousGate(node)) {
        this.netlist.addClause([literal]);
        continue;
      }
      const { kind, operands } = withoutNegation(this.netlist, literal);
      if (kind === 'or') this.netlist.addClause(operands);
      else pending.push(...operands.reverse());
    }
  }

  private isAnonymousGate(node: number): boolean {
    const kind = this.netlist.kinds[node];
    return (kind === 'and' || kind === 'or') && !this.labelled.has(node);
  }

  /** In this form the and of `a` and `b` is shared with an adder's carry, and a required xor is two clauses. */
  private xor(a: Literal, b: Literal): Literal {
    return this.gate('and', [this.gate('or', [a, b]), negate(this.gate('and', [a, b]))]);
  }

  private gate(kind: 'and' | 'or', operands: readonly Literal[]): Literal {
    // By De Morgan's law, an and is an or with everything negated.
    const dual = kind === 'and' ? negate : (literal: Literal): Literal => literal;
    const terms = simplifyOr(operands.map(dual));
    if (!terms) return dual(TRUE);
    if (terms.length <= 1) return dual(terms[0] ?? FALSE);
    const key = terms.join();
    let value = this.built.get(key);
    if (value === undefined) {
      value = dual(this.netlist.add(kind, terms.map(dual)));
      this.built.set(key, value);
    }
    return dual(value);
  }
}

/** The gate that has the value of `literal`, with the negation of an and or an or moved to its operands. */
export function withoutNegation(netlist: Netlist, literal: Literal): { kind: 'and' | 'or'; operands: Literal[] } {
  const operands = netlist.operandsOf(nodeOf(literal));
  const isAnd = (netlist.kinds[nodeOf(literal)] === 'and') !== isNegated(literal);
  return { kind: isAnd ? 'and' : 'or', operands: isNegated(literal) ? operands.map(negate) : operands };
}
