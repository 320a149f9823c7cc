import { writeJsonLine } from './io/json.js';
import { note, showProgress } from './io/messages.js';
import { attempt, printReport, startBudget, withOutput } from './running.js';
import type { GenerateFlags, Maker, Outcome } from './task.js';

const MS_BETWEEN_BREATHS = 50;

/** Makes one puzzle, or streams records. The `id` of a record is the seed that makes it again. */
export function runGenerator(make: Maker, flags: GenerateFlags): Promise<Outcome> {
  const { seed = freshSeed(), count = 1 } = flags;
  const asRecords = flags.json || flags.jsonl || flags.count !== undefined;
  return withOutput(flags, async (out) => {
    let outcome: Outcome = 'done';
    for (let made = 0, lastBreath = Date.now(); made < count; made++) {
      const id = made === 0 ? seed : `${seed}/${made}`;
      const budget = startBudget(flags, out);
      const report = await attempt(budget, () => make(id, flags, budget));
      if (!asRecords) return printReport(out, report, flags);
      await writeJsonLine(out, { id, ...report.json() });
      if (report.outcome === 'unknown') outcome = 'unknown';
      if (Date.now() - lastBreath < MS_BETWEEN_BREATHS) continue;
      out.flush();
      showProgress({ stage: 'generating', fraction: made / count });
      // Lets a signal through, which has an unfinished output file to remove.
      await new Promise(setImmediate);
      lastBreath = Date.now();
    }
    return outcome;
  });
}

function freshSeed(): string {
  const seed = String(Math.floor(Math.random() * 2 ** 32));
  note(`to get the same again, add --seed ${seed}`);
  return seed;
}
