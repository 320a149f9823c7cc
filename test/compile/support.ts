import * as logic from 'gridwright/logic';
import { expect } from 'vitest';

/** Every way to give the names true or false. */
export function assignments(names) {
  return Array.from({ length: 2 ** names.length }, (_, bits) =>
    Object.fromEntries(names.map((name, at) => [name, Boolean((bits >> at) & 1)])),
  );
}

const sorted = (models) => models.map((model) => JSON.stringify(Object.entries(model).sort())).sort();

/** Checks that the labels' values over all solutions of the filled program are `models`, each exactly once. */
export async function expectModels(source, models) {
  const found = [];
  for await (const { labels = {} } of logic.list(logic.compile(source, { fill: true }), { limit: models.length + 1 })) {
    found.push(labels);
  }
  expect(sorted(found), String(source)).toEqual(sorted(models));

  const result = await logic.solve(logic.compile(source));
  expect(result.status, String(source)).toBe(models.length > 0 ? 'solved' : 'unsolvable');
  if (models.length > 0) expect(models).toContainEqual({ ...result.labels });
}

export function errorOf(source, options?) {
  try {
    logic.compile(source, options);
  } catch (error) {
    expect(error).toBeInstanceOf(logic.GridwrightError);
    return error;
  }
  throw new Error(`compiled without an error: ${source}`);
}

export const times = (length, make) => Array.from({ length }, (_, at) => make(at));

export const rowsOf = (program) =>
  logic
    .format(program)
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));

export const dimacsOf = (variables, clauses) =>
  `p cnf ${variables} ${clauses.length}\n${clauses.map((clause) => `${[...clause, 0].join(' ')}\n`).join('')}`;

export function modelsOfCnf(variables, clauses) {
  return assignments(times(variables, (at) => `x${at + 1}`)).filter((model) =>
    clauses.every((clause) => clause.some((literal) => model[`x${Math.abs(literal)}`] === literal > 0)),
  );
}
