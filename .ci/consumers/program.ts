// A user's program: every export path, the kata functions, the SAT engine and a PNG. It runs wherever the library does.

import { closestEnemy, findSolution, GridwrightError, logic } from 'gridwright';
import { logic as drawLogic, toPng } from 'gridwright/draw';
import { field } from 'gridwright/enemy';
import { compile, solve } from 'gridwright/logic';
import { solve as solveToggle } from 'gridwright/toggle';

function expect(actual: unknown, expected: unknown): void {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

/** One pigeon more than holes. Only the SAT engine proves that they don't fit. */
function pigeonholes(holes: number, spareVariables: number): logic.Program {
  const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  const clauses = upTo(holes + 1).flatMap((pigeon) => [
    upTo(holes).map((hole) => `p${pigeon}h${hole}`),
    ...upTo(pigeon).flatMap((other) => upTo(holes).map((hole) => [`!p${pigeon}h${hole}`, `!p${other}h${hole}`])),
  ]);
  clauses.push(['p0h0', ...upTo(spareVariables).map((index) => `spare${index}`)]);
  return compile(clauses.map((clause) => clause.join(' | ')).join('\n'));
}

export async function useWithoutEngine(): Promise<void> {
  const [grid, board] = [
    ['100', '011', '011'],
    ['0000', '1000', '0002', '0002'],
  ];
  expect([grid, grid].flatMap(findSolution), [0, 3, 0, 3]);
  expect([board, board].map(closestEnemy), [2, 2]);
  expect(solveToggle(['10', '11']).status, 'unsolvable');
  expect(field(['12']).distances, [[1, 0]]);
  expect(await logic.solve(logic.parse('.|3')), { status: 'solved', colors: ['BBR'] });
  expect((await toPng(drawLogic('.|3')))[1], 'P'.charCodeAt(0));
  expect(await solve('?').catch((error: unknown) => error instanceof GridwrightError && error.code), 'unknown-symbol');
}

export async function useEngine(): Promise<void> {
  expect((await solve(pigeonholes(6, 70))).status, 'unsolvable');
}

/** Only a long search of many variables gets a second thread. */
export function searchOnTwoThreads(signal: AbortSignal): Promise<logic.SolveResult> {
  return solve(pigeonholes(9, 600), { threads: 2, signal });
}
