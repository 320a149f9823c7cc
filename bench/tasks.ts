// The timings that have no peer.

import { renameSync, writeFileSync } from 'node:fs';
import type { Grid } from '../src/grid/grid.js';
import { Random } from '../src/grid/random.js';
import { rowsOf } from '../src/grid/write.js';
import { findSolution, logic, toggle } from '../src/index.js';
import { multiplier } from './circuits.js';
import { gridwright, median, OUTPUT, type Settings, saveGrid, scratch, timeRepeatedly } from './measure.js';
import { FAMILIES } from './race.js';
import { formatMemory, formatRatio, formatTime, startTable } from './table.js';
import { crossbar, graphColoring, planted, queens, random3Sat } from './workloads.js';

const VISIT_EACH_BYTE = `
  const bytes = require('node:fs').readFileSync(process.argv[1]);
  let sum = 0;
  for (let at = 0; at < bytes.length; at++) sum += bytes[at];
  console.log(sum);`;

export async function measureOverheads({ quick }: Settings): Promise<void> {
  const printRow = startTable('Small and simple puzzles', ['Task'.padEnd(44), 'Time', 'Beside'.padEnd(44)]);

  const tiny = saveGrid(planted(3, 3, 1));
  const [bare, small]: number[][] = [[], []];
  while (small.length < (quick ? 5 : 31)) {
    bare.push((await timeRepeatedly([process.execPath, '-e', '0'], 1)).seconds);
    small.push((await timeRepeatedly(gridwright('logic', 'solve', tiny), 1)).seconds);
  }
  const extra = formatTime(median(small) - median(bare));
  printRow('`logic solve`, 3x3', formatTime(median(small)), `${extra} more than \`node -e 0\``);

  const count = quick ? 10_000 : 100_000;
  const records = Array.from(
    { length: count },
    (_, id) => `${JSON.stringify({ id, grid: rowsOf(planted(8, 8, id), logic.SYMBOLS) })}\n`,
  );
  writeFileSync(scratch('records'), records.join(''));
  const batch = await timeRepeatedly(gridwright('logic', 'solve', '--jsonl', scratch('records')), 3);
  printRow(
    `\`logic solve --jsonl\`, ${count} planted 8x8`,
    formatTime(batch.seconds),
    `${Math.round(count / batch.seconds)} a second`,
  );

  const size = quick ? '2590x2590' : '8192x8192';
  for (const puzzle of ['toggle', 'enemy']) {
    await timeRepeatedly(gridwright(puzzle, 'generate', '--size', size, '--seed', '1'), 1);
    renameSync(OUTPUT, scratch('large'));
    const ours = await timeRepeatedly(gridwright(puzzle, 'solve', scratch('large')), 5);
    const plain = await timeRepeatedly([process.execPath, '-e', VISIT_EACH_BYTE, scratch('large')], 5);
    printRow(
      `\`${puzzle} solve\`, ${size}`,
      formatTime(ours.seconds),
      `${formatRatio(ours.seconds / plain.seconds)} times a script that visits each byte`,
    );
  }

  const kata = toggle.generate({ width: 100, height: 100, seed: 1 }).grid.map((row) => Array.from(row, Number));
  printRow(
    '`findSolution`, 100x100',
    formatTime(await timeCall(2000, () => findSolution(kata))),
    'in a running process',
  );
}

export async function measureAnalysis({ quick }: Settings): Promise<void> {
  const printRow = startTable('Analysis and generation', ['Task'.padEnd(72), 'Time', 'Memory']);
  const timeVerb = async (task: string, args: string[]): Promise<void> => {
    const { seconds, megabytes } = await timeRepeatedly(gridwright(...args), 3, [0, 1]);
    printRow(task, formatTime(seconds), formatMemory(megabytes));
  };
  const timeLogic = (verb: string, name: string, program: Grid): Promise<void> =>
    timeVerb(`\`logic ${verb}\`, ${name}`, ['logic', verb, saveGrid(program)]);

  const large = FAMILIES.planted(1, quick);
  await timeLogic('count', '`planted`', large);
  await timeLogic('count', 'crossbar of 3-colouring 30 vertices and 60 edges', crossbar(graphColoring(30, 60, 1)));
  await timeLogic('count', '`gates`, 100x100', planted(100, 100, 1, { gateWeight: 9 }));
  await timeLogic('count', '10 queens, a variable for each square', logic.compile(queens(10), { fill: true }));
  await timeLogic('forced', '`planted`', large);
  await timeLogic('explain', '`random`', FAMILIES.random(1, quick));
  await timeLogic('explain', 'crossbar of unsatisfiable 3-SAT, 50 variables', await unsolvableCrossbar());
  await timeLogic('solve', 'crossbar of 3-SAT, 1,500 variables and 6,075 clauses', crossbar(random3Sat(1500, 6075, 1)));
  await timeVerb('`logic count examples/queens.formula`', ['logic', 'count', 'examples/queens.formula']);
  await timeVerb('`logic forced examples/sudoku.formula`', ['logic', 'forced', 'examples/sudoku.formula']);
  writeFileSync(scratch('table.bench'), multiplier(10, 'tree', 1));
  await timeVerb('`logic table`, a 10-bit multiplier: 20 inputs', ['logic', 'table', scratch('table.bench')]);
  writeFileSync(scratch('large.bench'), multiplier(36, 'tree'));
  await timeVerb('`logic compile`, a 36-bit multiplier: over 10,000 gates', [
    'logic',
    'compile',
    scratch('large.bench'),
  ]);
  const random = new Random(1);
  const noise = { width: 24, height: 24, cells: new Uint8Array(24 * 24).map(() => random.below(2)) };
  await timeVerb('`toggle best`, 24x24', ['toggle', 'best', saveGrid(noise, '01')]);
  await timeRepeatedly(
    gridwright('enemy', 'generate', '--size', '2000x2000', '--seed', '1', '-o', scratch('board')),
    1,
  );
  await timeVerb('`enemy field`, 2000x2000', ['enemy', 'field', scratch('board')]);

  const programs = Array.from({ length: 50 }, (_, seed) => planted(100, 100, seed));
  const forcing = await timeCall(programs.length, (round) => logic.forced(programs[round]));
  printRow('`logic.forced`, planted 100x100, in a running process', formatTime(forcing), '-');
  const generating = await timeCall(50, (seed) => logic.generate({ width: 12, height: 12, seed, unique: true }));
  printRow('`logic.generate`, unique 12x12, in a running process', formatTime(generating), '-');
  const expert = await timeCall(15, (seed) => logic.generate({ width: 12, height: 12, seed, difficulty: 'expert' }));
  printRow('`logic.generate`, expert 12x12, in a running process', formatTime(expert), '-');
  await timeVerb(
    '`logic generate --difficulty expert`, 12x12',
    'logic generate --size 12x12 --seed 1 --difficulty expert'.split(' '),
  );
  await timeVerb('`logic generate --unique`, 12x12', [
    'logic',
    'generate',
    '--size',
    '12x12',
    '--seed',
    '1',
    '--unique',
  ]);
}

async function unsolvableCrossbar(): Promise<Grid> {
  for (let seed = 1; ; seed++) {
    const program = crossbar(random3Sat(50, 218, seed));
    if ((await logic.solve(program)).status === 'unsolvable') return program;
  }
}

/** The median time of a library call. */
async function timeCall(rounds: number, call: (round: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    await call(round);
    times.push((performance.now() - started) / 1000);
  }
  return median(times);
}
