import type { Budget } from '../../grid/budget.js';
import { type Engine, withEngine } from './engine.js';
import type { Formula } from './formula.js';
import { walk } from './walk.js';

// A formula of few variables has little to simplify, and the plain tuning is about twice as fast on it. One that
// holds out against that for long may have a structure that only the full tuning finds.
const MOST_VARIABLES_FOR_PLAIN = 500;
const CONFLICTS_FOR_PLAIN = 200_000;

/** Decides a formula. `values` holds a first guess for each variable, and afterwards the solution, if there is one. */
export async function search(formula: Formula, values: Uint8Array, budget: Budget): Promise<boolean> {
  if (await walk(formula, values, budget)) return true;
  const within =
    (conflicts: number) =>
    async (engine: Engine): Promise<boolean | undefined> => {
      await engine.addFormula(formula);
      const satisfiable = await engine.solveWithin(conflicts);
      for (let variable = 1; satisfiable && variable < values.length; variable++)
        values[variable] = engine.value(variable);
      return satisfiable;
    };
  const isSmall = formula.variableCount <= MOST_VARIABLES_FOR_PLAIN;
  const early = isSmall ? await withEngine(budget, within(CONFLICTS_FOR_PLAIN), 'plain') : undefined;
  return early ?? (await withEngine(budget, within(Infinity), 'full')) === true;
}
