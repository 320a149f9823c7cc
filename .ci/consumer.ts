// A program that uses the installed package: every export path, its types, and the SAT engine.

import { closestEnemy, findSolution, GridwrightError, logic } from 'gridwright';
import { logic as drawLogic, toPng } from 'gridwright/draw';
import { field } from 'gridwright/enemy';
import { compile, explain } from 'gridwright/logic';
import { solve } from 'gridwright/toggle';

function expect(actual: unknown, expected: unknown): void {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

expect(findSolution(['100', '011', '011']), [0, 3]);
expect(closestEnemy(['0000', '1000', '0002', '0002']), 2);
expect(await logic.solve(logic.parse('.|3')), { status: 'solved', colors: ['BBR'] });
expect(solve(['10', '11']).status, 'unsolvable');
expect(field(['12']).distances, [[1, 0]]);
expect((await explain(compile('a ^ b\nb ^ c\nc ^ a'))).status, 'unsolvable');
expect((await toPng(drawLogic('.|3')))[1], 'P'.charCodeAt(0));
expect(
  await logic.solve('?').catch((error: unknown) => error instanceof GridwrightError && error.code),
  'unknown-symbol',
);
