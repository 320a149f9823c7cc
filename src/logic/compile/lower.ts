import type { GridwrightError } from '../../grid/error.js';
import { depthFirst } from './depth-first.js';
import type { Definition, Formula } from './formula.js';
import { Gates, withoutNegation } from './gates.js';
import { isNegated, type Literal, literalOf, Netlist, negate, nodeOf } from './netlist.js';
import type { Source } from './source.js';

/** Turns a formula into ands, ors and clauses. Each gate is a function of the inputs, so it adds no solutions. */
export function lower({ tree, lines, definitions }: Formula, source: Source): Netlist {
  const netlist = new Netlist(source.place);
  const gates = new Gates(netlist);
  // For each node of the tree, its value in the netlist; and for a name, the node that bears its label.
  const values = new Int32Array(tree.size);
  const bearers = new Int32Array(tree.size);

  const lowered = (literal: Literal): Literal =>
    isNegated(literal) ? negate(values[nodeOf(literal)]) : values[nodeOf(literal)];

  const lowerName = (node: number): void => {
    const definition = definitions.get(node);
    values[node] = definition ? lowered(definition.value) : netlist.add('input');
    bearers[node] = definition ? gates.nodeToLabel(values[node]) : nodeOf(values[node]);
  };

  const lowerFrom = depthFirst(tree.size, {
    childrenOf(node: number): number[] {
      const definition = definitions.get(node);
      return (definition ? [definition.value] : flatOperands(tree, node)).map(nodeOf);
    },
    visit(node: number): void {
      const kind = tree.kinds[node];
      if (kind === 'input') lowerName(node);
      else if (kind === 'and' || kind === 'or' || kind === 'xor') {
        values[node] = gates.combine(kind, flatOperands(tree, node).map(lowered));
      }
    },
    onCycle(cycle: number[]): never {
      const involved = cycle.flatMap((node) => definitions.get(node) ?? []);
      throw circularDefinition(involved, source);
    },
  });

  for (const { root, required } of lines) {
    lowerFrom(nodeOf(root));
    if (required) gates.require(lowered(root));
  }
  for (const { name, node } of tree.labels) netlist.labels.push({ name, node: bearers[node] });
  return netlist;
}

/** A node's operands, with nested gates of its own kind opened: `a & b -> c` is one or of three. */
function flatOperands(tree: Netlist, node: number): Literal[] {
  const kind = tree.kinds[node];
  if (kind !== 'and' && kind !== 'or') return tree.operandsOf(node);
  const flat: Literal[] = [];
  const pending = [literalOf(node)];
  for (let literal = pending.pop(); literal !== undefined; literal = pending.pop()) {
    const innerKind = tree.kinds[nodeOf(literal)];
    const inner = innerKind === 'and' || innerKind === 'or' ? withoutNegation(tree, literal) : undefined;
    if (inner?.kind !== kind) flat.push(literal);
    else for (const operand of inner.operands.reverse()) pending.push(operand);
  }
  return flat;
}

const NAMES_SHOWN = 5;

function circularDefinition([first, ...others]: Definition[], source: Source): GridwrightError {
  const shown = others.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (others.length > NAMES_SHOWN) shown.push('…');
  const route = others.length > 0 ? `, through ${shown.join(', ')}` : '';
  const advice = `write ${first.name} <-> (…) to require that the two sides are equal`;
  return source.error(first.offset, `${first.name} is defined in terms of itself${route}: ${advice}`);
}
