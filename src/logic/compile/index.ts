import { badArgument, requireBoolean, requireOptions } from '../../grid/arguments.js';
import { decodeText, type ReadOptions } from '../../grid/read/index.js';
import { isText } from '../../grid/read/source.js';
import type { Program } from '../program.js';
import { isDimacs, readDimacs } from './dimacs.js';
import { planFloor } from './floorplan.js';
import { parseFormula } from './formula.js';
import { lower } from './lower.js';
import { orderRows } from './order.js';
import { paint } from './paint.js';
import { Source } from './source.js';

/** The options of `compile`. */
export interface CompileOptions extends ReadOptions {
  /** Ties down the spare tiles, so that the program has exactly as many solutions as the problem. */
  readonly fill?: boolean;
}

/**
 * Turns a formula, or DIMACS CNF, into a program that is solvable exactly when the problem is. Each variable and each
 * defined name becomes a label; DIMACS variables are named `x1`, `x2` and so on.
 */
export function compile(input: string | Uint8Array, options: CompileOptions = {}): Program {
  if (!isText(input)) throw badArgument('source', 'a formula or DIMACS CNF, as text or bytes', input);
  const { fill = false } = requireOptions(options);
  requireBoolean('fill', fill);
  const source = new Source(decodeText(input, options), options);
  const netlist = isDimacs(source) ? readDimacs(source) : lower(parseFormula(source), source);
  const order = orderRows(netlist);
  return paint(netlist, order, planFloor(netlist, order), fill);
}
