import type { Budget } from '../../../grid/budget.js';
import { SYMBOLS } from '../../../logic/entities.js';
import { generatePuzzle } from '../../../logic/generate/index.js';
import { COLOR_SYMBOLS } from '../../../logic/program.js';
import { rowsField } from '../../io/json.js';
import type { GenerateFlags, Report } from '../../task.js';
import { generatedReport } from '../generated.js';
import { pictureOf } from './shared.js';

export async function generate(seed: string, flags: GenerateFlags, budget: Budget): Promise<Report> {
  const { size, unique, unsolvable, difficulty } = flags;
  const { grid, answer } = await generatePuzzle({ ...size, seed, unique, unsolvable, difficulty }, budget);
  const program = { ...grid, labels: new Map() };
  return generatedReport(
    grid,
    SYMBOLS,
    () => answer && rowsField(answer, COLOR_SYMBOLS),
    () => pictureOf({ program }),
  );
}
