import { Cadical } from 'cadical-wasm';
import fc from 'fast-check';
import { logic } from 'gridwright';
import { ALL_SYMBOLS, programFor } from './logic-oracle.js';
import { seeded, tabulate } from './seeded.js';

export const MIXES = [ALL_SYMBOLS, '.TWE3A&O|A&O|A&O|', 'v<>^RDT3A&O|A&O|', '....^v<>UDLR3&|O'];

export const rowsOf = (cells) => cells.map((row) => row.join(''));

/** A solvable program: its entities are drawn to agree with random colours. */
export function plantedProgram(width, height, seed, symbols = ALL_SYMBOLS) {
  const below = seeded(seed);
  const colors = rowsOf(tabulate(width, height, () => 'RB'[below(2)]));
  return programFor(colors, (fitting) => fitting[below(fitting.length)], symbols);
}

/** The same program with a few tiles changed at random. */
export function mutated(rows, changes, seed) {
  const below = seeded(seed);
  const cells = rows.map((row) => [...row]);
  for (let made = 0; made < changes; made++) cells[below(rows.length)][below(rows[0].length)] = ALL_SYMBOLS[below(17)];
  return rowsOf(cells);
}

const shapes = fc.constantFrom(
  [1, 1],
  [1, 2],
  [2, 1],
  [2, 2],
  [1, 7],
  [7, 1],
  [2, 5],
  [5, 2],
  [3, 3],
  [4, 3],
  [3, 5],
  [4, 4],
  [5, 4],
);

/** Small programs, solvable and not, and for every third a few givens. */
export const smallProblems = fc
  .tuple(shapes, fc.constantFrom(...MIXES), fc.noBias(fc.nat()), fc.nat(4))
  .map(([[width, height], symbols, seed, changes]) => {
    const below = seeded(seed + 1);
    const given = seed % 3 === 0 ? rowsOf(tabulate(width, height, () => 'RB??????'[below(8)])) : undefined;
    return { rows: mutated(plantedProgram(width, height, seed, symbols), changes, seed + 2), given };
  });

export function randomCnf(variables, clauses, seed) {
  const below = seeded(seed);
  const literal = () => (1 + below(variables)) * (below(2) ? 1 : -1);
  const lines = Array.from({ length: clauses }, () => `${literal()} ${literal()} ${literal()} 0\n`);
  return `p cnf ${variables} ${clauses}\n${lines.join('')}`;
}

/** One pigeon too many: unsolvable, and from a dozen holes on beyond any solver's patience. */
export function pigeonholeCnf(holes) {
  const clauses = [];
  for (let pigeon = 0; pigeon <= holes; pigeon++) {
    clauses.push(Array.from({ length: holes }, (_, hole) => pigeon * holes + hole + 1));
    for (let other = 0; other < pigeon; other++) {
      for (let hole = 1; hole <= holes; hole++) clauses.push([-(pigeon * holes + hole), -(other * holes + hole)]);
    }
  }
  return `p cnf ${holes * (holes + 1)} ${clauses.length}\n${clauses.map((clause) => `${clause.join(' ')} 0\n`).join('')}`;
}

export const textOf = (program) =>
  logic
    .format(program)
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** Lends `use` a SAT solver that holds a DIMACS text. */
export async function withDimacs(dimacs, use) {
  const solver = await Cadical.create({ quiet: true });
  try {
    solver.addDimacs(dimacs);
    return use(solver);
  } finally {
    solver.dispose();
  }
}

export const isSatisfiable = (dimacs) => withDimacs(dimacs, (solver) => solver.solve() === 'satisfiable');

/** Every model of a DIMACS text, as a string of R and B. */
export function modelsOf(dimacs) {
  const variables = Array.from({ length: Number(/p cnf (\d+)/.exec(dimacs)[1]) }, (_, index) => index + 1);
  return withDimacs(dimacs, (solver) => {
    const models = [];
    solver.ensureVars(variables.length);
    while (solver.solve() === 'satisfiable') {
      const values = variables.map((variable) => solver.value(variable));
      models.push(values.map((blue) => (blue ? 'B' : 'R')).join(''));
      solver.addClause(variables.map((variable, index) => (values[index] ? -variable : variable)));
    }
    return models;
  });
}

export async function collect(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}
