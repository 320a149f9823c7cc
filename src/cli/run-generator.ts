import { type Command, Option } from 'commander';
import type { Budget } from '../grid/budget.js';
import type { Size } from '../grid/grid.js';
import { addFlags, commonFlags, nonEmpty, size, wholeNumber } from './flags.js';
import { writeJsonLine } from './io/json.js';
import { note, showProgress } from './io/messages.js';
import { attempt, printReport, startBudget, withOutput } from './running.js';
import type { CommonFlags, Outcome, Report, Verb } from './task.js';

export interface GenerateFlags extends CommonFlags {
  readonly size: Size;
  readonly seed?: string;
  readonly count?: number;
}

/** Makes the puzzle of one seed. The report's JSON is a record without its `id`. */
type Maker<Flags> = (seed: string, flags: Flags & GenerateFlags, budget: Budget) => Report | Promise<Report>;

export function generatorVerb<Flags>(flags: readonly Option[], make: Maker<Flags>): Verb {
  return {
    declare: (command: Command) =>
      addFlags(command, [
        new Option('--size <WxH>', 'width and height').argParser(size).makeOptionMandatory(),
        new Option('--seed <seed>', 'any number or word; by default a new one').argParser(nonEmpty),
        new Option('--count <n>', 'print so many records, one a line').argParser(wholeNumber(1)),
        new Option('--jsonl', 'the same as --json').hideHelp(),
        ...flags,
        ...commonFlags(),
      ]),
    run: (command: Command) => runGenerator(make, command.opts<Flags & GenerateFlags>()),
  };
}

/** Soon enough for Ctrl-C to seem instant. */
const MS_BETWEEN_BREATHS = 50;

/** Makes one puzzle, or streams records. The `id` of a record is the seed that makes it again. */
function runGenerator<Flags>(make: Maker<Flags>, flags: Flags & GenerateFlags): Promise<Outcome> {
  const { seed = freshSeed(), count = 1 } = flags;
  const asRecords = flags.json || flags.jsonl || flags.count !== undefined;
  return withOutput({ path: flags.output }, async (out) => {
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
