import { Option } from 'commander';
import type { Budget } from '../../../grid/budget.js';
import { exportProblem } from '../../../logic/export/dimacs.js';
import { textField } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import { puzzleVerb } from '../../puzzle-verb.js';
import { type GivenFlags, givenFlags, problemOf } from './shared.js';

interface ExportFlags extends GivenFlags {
  readonly reduced?: boolean;
}

const flags = [...givenFlags(), new Option('--reduced', 'only what is left to search')];

export const exportProgram = puzzleVerb<ExportFlags>({ flags }, async (task) => {
  const { budget } = task;
  const stream = await budget.run(exportProblem(await problemOf(task), task.flags, budget));
  const chunks = task.flags.timeout === undefined ? stream : await withheld(stream, budget);
  return {
    outcome: 'done',
    json: () => ({ dimacs: textField(chunks) }),
    text(out: Output): void {
      for (const chunk of chunks) out.write(chunk);
    },
  };
});

/** Half a formula would be taken for a whole one, so under a time limit nothing is printed until all is there. */
async function withheld(chunks: Iterable<Uint8Array>, budget: Budget): Promise<Uint8Array[]> {
  const kept: Uint8Array[] = [];
  for (const chunk of chunks) {
    kept.push(chunk.slice());
    if (budget.due) await budget.pause('writing');
  }
  return kept;
}
