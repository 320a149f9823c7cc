import type { Budget } from '../../grid/budget.js';
import { type Engine, withEngine } from './engine.js';
import type { Formula } from './formula.js';
import { NO_RIVAL, type Rival, startRival, type Verdict } from './rival.js';
import { walk } from './walk.js';

// A formula of few variables has little to simplify, and the plain tuning is about twice as fast on it. One that
// holds out against that for long may have a structure that only the full tuning finds.
const MOST_VARIABLES_FOR_PLAIN = 500;
const SLICES_FOR_PLAIN = 20;
/** A rival doubles the memory, so a huge formula gets none. */
const MOST_LITERALS_FOR_RIVAL = 2_000_000;

/** The rival is due this many slices for each of ours: few enough that it is seldom waited for. */
const RIVAL_PACE = 0.8;

/** Decides a formula. `guess` has a value for each variable to start from, and is used up. */
export async function search(formula: Formula, guess: Uint8Array, budget: Budget): Promise<Verdict> {
  if (await walk(formula, guess, budget)) return guess;
  if (formula.variableCount <= MOST_VARIABLES_FOR_PLAIN) {
    const verdict = await withEngine(budget, (engine) => searchWithin(engine, formula, SLICES_FOR_PLAIN), 'plain');
    if (verdict) return verdict;
  }
  return withEngine(budget, (engine) => race(engine, formula, budget), 'full');
}

async function searchWithin(engine: Engine, formula: Formula, mostSlices: number): Promise<Verdict | undefined> {
  await engine.addFormula(formula);
  let verdict: Verdict | undefined;
  for (let slices = 0; !verdict && slices < mostSlices; slices++) verdict = await nextSlice(engine, formula);
  return verdict;
}

export async function nextSlice(
  engine: Engine,
  { variableCount }: Formula,
  simplifyFirst = false,
): Promise<Verdict | undefined> {
  const satisfiable = await engine.solveSlice(simplifyFirst);
  if (!satisfiable) return satisfiable === false ? 'unsatisfiable' : undefined;
  const values = new Uint8Array(variableCount + 1);
  for (let variable = 1; variable <= variableCount; variable++) values[variable] = engine.value(variable);
  return values;
}

/**
 * Searches to the end, with a rival on a second thread if one slice is not enough. Of two solutions the one that took
 * fewer slices wins, whichever came first by the clock, so the same formula always gets the same one.
 */
async function race(engine: Engine, formula: Formula, budget: Budget): Promise<Verdict> {
  await engine.addFormula(formula);
  // A circuit has many variables that can be eliminated, and it pays to do that before searching.
  const early = await nextSlice(engine, formula, true);
  if (early) return early;
  const rival = formula.literals.length <= MOST_LITERALS_FOR_RIVAL ? await startRival(formula) : NO_RIVAL;
  try {
    for (let slicesDone = 0; ; slicesDone++) {
      const rivalSlices = Math.floor(RIVAL_PACE * slicesDone);
      const theirs = verdictWithin(rival, rivalSlices);
      if (theirs) return theirs;
      const ours = await nextSlice(engine, formula);
      if (ours === 'unsatisfiable') return ours;
      // A pause lets the rival's news in. A solution of ours has to wait until the rival has had its share of slices.
      do await budget.pause('searching');
      while (ours && !rival.standing.verdict && rival.standing.slices < rivalSlices);
      if (ours) return verdictWithin(rival, rivalSlices) ?? ours;
    }
  } finally {
    rival.stop();
  }
}

/** A proof that there is no solution counts however long it took, since all such verdicts are alike. */
function verdictWithin({ standing: { verdict, slices } }: Rival, mostSlices: number): Verdict | undefined {
  return verdict === 'unsatisfiable' || slices <= mostSlices ? verdict : undefined;
}
