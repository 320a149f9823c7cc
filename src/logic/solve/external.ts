import { describeValue } from '../../grid/arguments.js';
import { type Budget, GaveUp } from '../../grid/budget.js';
import { GridwrightError } from '../../grid/error.js';
import { decode, encodeCore } from '../circuit/encode.js';
import { evaluateAside, initialModel, isRefutation, type Refutation, reduce } from '../circuit/reduce.js';
import type { Problem } from '../problem.js';
import { dimacsOf } from '../sat/dimacs.js';
import { type Formula, satisfies, UNSATISFIABLE } from '../sat/formula.js';
import type { Solved } from './model.js';
import { sweep } from './sweep.js';

/**
 * Runs a SAT solver on a DIMACS file, given in chunks, and returns what it prints: an `s` line and `v` lines, as in
 * the SAT competition. When `signal` aborts, it should stop the solver: its answer is no longer waited for.
 */
export type ExternalSolver = (dimacs: Iterable<Uint8Array>, signal: AbortSignal) => Promise<string>;

/** Like `findModel`, with the whole search left to another solver. */
export async function findModelWith(
  solver: ExternalSolver,
  problem: Problem,
  budget: Budget,
): Promise<Solved | Refutation> {
  const reduction = reduce(problem, 'red', budget);
  if (isRefutation(reduction)) {
    // Asked all the same, so that a solver that doesn't work is noticed on any program.
    await ask(solver, UNSATISFIABLE, budget);
    return reduction;
  }
  const encoding = encodeCore(reduction);
  const values = await ask(solver, encoding, budget);
  if (values) {
    const model = initialModel(reduction);
    decode(reduction, encoding, values, model);
    evaluateAside(reduction, model);
    return { reduction, model };
  }
  // "Unsatisfiable" comes with no proof. It is believed unless our own quick search shows it false.
  const swept = await sweep(reduction, budget);
  if (isRefutation(swept)) return swept;
  if (swept.hardPieces.length === 0) throw solverError('answered UNSATISFIABLE, but the formula has a solution');
  return { circuit: reduction.circuit, conflictNode: swept.hardPieces[0][0] };
}

const MS_BETWEEN_POLLS = 25;

async function ask(solver: ExternalSolver, formula: Formula, budget: Budget): Promise<Uint8Array | undefined> {
  const values = readAnswer(await outputOf(solver, formula, budget), formula.variableCount);
  if (values && !satisfies(formula, values))
    throw solverError('answered SATISFIABLE with a model that breaks the formula');
  return values;
}

async function outputOf(solver: ExternalSolver, formula: Formula, budget: Budget): Promise<string> {
  const stop = new AbortController();
  const running = Promise.resolve(solver(dimacsOf(formula), stop.signal)).then(String);
  for (;;) {
    const tick = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), MS_BETWEEN_POLLS));
    const output = await Promise.race([running, tick]);
    if (output !== undefined) return output;
    await budget.pause('waiting for the solver').catch((error) => {
      stop.abort();
      throw error;
    });
  }
}

function readAnswer(output: string, variableCount: number): Uint8Array | undefined {
  const answers = new Set(Array.from(output.matchAll(/^s[ \t]+(.*?)\s*$/gm), ([, answer]) => answer));
  const [answer] = answers;
  if (answers.size > 1) throw solverError('gave several different answers');
  if (answer === 'SATISFIABLE') return readModel(output, variableCount);
  if (answer === 'UNSATISFIABLE') return undefined;
  if (answer === 'UNKNOWN') throw new GaveUp('solver');
  const printed = output.trim() === '' ? 'nothing' : describeValue(output.trim());
  throw solverError(`printed ${printed}, with no line "s SATISFIABLE" or "s UNSATISFIABLE"`);
}

function readModel(output: string, variableCount: number): Uint8Array {
  const values = new Uint8Array(variableCount + 1);
  const lines = output.match(/^v\s.*/gm) ?? [];
  if (lines.length === 0 && variableCount > 0)
    throw solverError('answered SATISFIABLE, but printed no "v" line with a model');
  for (const line of lines) {
    for (const word of line.slice(1).match(/\S+/g) ?? []) {
      if (!/^-?\d+$/.test(word) || Math.abs(Number(word)) > variableCount) {
        throw solverError(`printed ${describeValue(word)} in its model, which is no literal of the formula`);
      }
      if (Number(word) > 0) values[Number(word)] = 1;
    }
  }
  return values;
}

function solverError(fault: string): GridwrightError {
  return new GridwrightError('solver', `the solver ${fault}`, { place: { argument: 'solver' } });
}
