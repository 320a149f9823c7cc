import { Option } from 'commander';
import { SYMBOLS } from '../../../logic/entities.js';
import { generatePuzzle, type Request, toGenerated } from '../../../logic/generate/index.js';
import { DIFFICULTIES } from '../../../logic/reason/difficulty.js';
import { createBackend } from '../../../logic/sat/backend.js';
import { rowsField } from '../../io/json.js';
import { generatorVerb } from '../../run-generator.js';
import { generatedReport } from '../generated.js';
import { pictureOf } from './shared.js';

const flags = [
  new Option('--unique', 'with exactly one solution').conflicts('unsolvable'),
  new Option('--unsolvable', 'with no solution'),
  new Option('--difficulty <level>', 'the reasoning that it takes').choices(DIFFICULTIES),
];

export const generate = generatorVerb<Pick<Request, 'unique' | 'unsolvable' | 'difficulty'>>(
  flags,
  async (seed, { size, unique, unsolvable, difficulty }, budget) => {
    const puzzle = await generatePuzzle({ ...size, seed, unique, unsolvable, difficulty }, createBackend(budget));
    const program = { ...puzzle.grid, labels: new Map() };
    return generatedReport(
      program,
      SYMBOLS,
      () => toGenerated(puzzle, rowsField),
      () => pictureOf({ program }),
    );
  },
);
