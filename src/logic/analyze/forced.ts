import { Budget, orUnknown, type Unknown } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { Random } from '../../grid/random.js';
import { rowsOf } from '../../grid/write.js';
import { isGate, paint, signalIn } from '../circuit/circuit.js';
import { NO_LINK } from '../circuit/propagator.js';
import { CORE, isRefutation, type Reduction } from '../circuit/reduce.js';
import { type Problem, readProblem, type SearchOptions } from '../problem.js';
import { COLOR_SYMBOLS, type ProgramInput, UNDECIDED } from '../program.js';
import type { Unsolvable } from '../solution.js';
import { findModel, type Solved } from '../solve/model.js';
import { verified } from '../verify.js';
import { Explorer } from './explorer.js';

export interface Forced {
  readonly status: 'solved';
  /** Rows of `R` and `B` for the tiles that have that colour in every solution, and `?` for the rest. */
  readonly forced: string[];
  readonly unique: boolean;
}

export type ForcedResult = Forced | Unsolvable | Unknown;

/** Finds the tiles that have the same colour in all solutions. */
export async function forced(program: ProgramInput, options: SearchOptions = {}): Promise<ForcedResult> {
  const budget = new Budget(options);
  const problem = readProblem(program, options);
  return orUnknown(budget, async () => {
    const colors = await findForced(problem, budget);
    if (!colors) return { status: 'unsolvable' };
    return { status: 'solved', forced: rowsOf(colors, COLOR_SYMBOLS), unique: !colors.cells.includes(UNDECIDED) };
  });
}

/** The forced tiles as a partial colouring, or nothing where there is no solution. Throws `GaveUp`. */
export async function findForced(problem: Problem, budget: Budget): Promise<Grid | undefined> {
  const found = await findModel(problem, budget);
  if (isRefutation(found)) return undefined;
  const varies = await findVaryingNodes(found, budget);
  const { circuit } = found.reduction;
  const colors = verified(problem, paint(circuit, found.model));
  for (let tile = 0; tile < colors.cells.length; tile++)
    if (varies[circuit.signalOf[tile] >> 1]) colors.cells[tile] = UNDECIDED;
  return colors;
}

const FLIPS_BETWEEN_PAUSES = 16;

/** Tries to flip each node in turn. A flip that works also settles every other node that it changes. */
async function findVaryingNodes(solved: Solved, budget: Budget): Promise<Uint8Array> {
  const { reduction, model } = solved;
  const { circuit, propagator } = reduction;
  const varies = new Uint8Array(circuit.nodeLimit);
  const explorer = new Explorer(solved, budget);
  const random = new Random('forced');
  try {
    for (let node = 1, flips = 0; node < circuit.nodeLimit; node++) {
      if (varies[node] || !propagator.isOpen(node)) continue;
      if (isUnconstrained(reduction, node)) {
        varies[node] = 1;
        continue;
      }
      if (flips++ % FLIPS_BETWEEN_PAUSES === 0 && budget.due)
        await budget.pause('testing tiles', node / circuit.nodeLimit);
      const base = propagator.trailLength;
      const outcome = explorer.flipLocally(node);
      if (outcome === 'repaired' || (outcome === 'stuck' && (await explorer.flipBySearch(node, random)))) {
        propagator.undoTo(base);
        for (let at = 0; at < explorer.changed.length; at++) varies[explorer.changed.items[at]] = 1;
      } else {
        propagator.assume(signalIn(model, node));
      }
    }
  } finally {
    explorer.close();
  }
  return varies;
}

function isUnconstrained({ circuit, propagator, role }: Reduction, node: number): boolean {
  if (isGate(circuit, node)) return false;
  for (let link = propagator.firstReader[node]; link !== NO_LINK; link = propagator.nextReader[link]) {
    if (role[link >> 1] === CORE) return false;
  }
  return true;
}
