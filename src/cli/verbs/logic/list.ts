import { Option } from 'commander';
import { orUnknown, type Unknown } from '../../../grid/budget.js';
import type { Grid } from '../../../grid/grid.js';
import { counted } from '../../../grid/prose.js';
import { textOf } from '../../../grid/write.js';
import { allColorings } from '../../../logic/analyze/list.js';
import type { Problem } from '../../../logic/problem.js';
import { COLOR_SYMBOLS } from '../../../logic/program.js';
import type { Backend } from '../../../logic/sat/backend.js';
import { wholeNumber } from '../../flags.js';
import { type Fields, writeRows } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import { puzzleVerb } from '../../puzzle-verb.js';
import { sayGaveUp } from '../../running.js';
import type { Outcome, Report } from '../../task.js';
import { comment, show } from '../screen.js';
import {
  backendOf,
  describeLabels,
  noSolution,
  pictureOf,
  problemOf,
  type SearchFlags,
  searchFlags,
} from './shared.js';

interface ListFlags extends SearchFlags {
  readonly limit?: number;
}

const flags = [...searchFlags(), new Option('--limit <n>', 'stop after so many').argParser(wholeNumber(1))];

export const list = puzzleVerb<ListFlags>(
  { flags },
  async (task) => new Listing(await problemOf(task), task.flags.limit ?? Infinity, backendOf(task)),
);

/** Searches while it prints, so that the first solution shows at once and none is kept. */
class Listing implements Report {
  private listed = 0;
  private complete = false;
  private gaveUp?: Unknown;

  constructor(
    private readonly problem: Problem,
    private readonly limit: number,
    private readonly backend: Backend,
  ) {}

  get outcome(): Outcome {
    if (this.gaveUp) return 'unknown';
    return this.complete && this.listed === 0 ? 'unsolvable' : 'done';
  }

  json(): Fields {
    return {
      solutions: async (out: Output) => {
        out.write('[');
        await this.forEach(out, (colors) => {
          if (this.listed > 1) out.write(',');
          writeRows(out, colors, COLOR_SYMBOLS);
        });
        out.write(']');
      },
      status: (out: Output) => {
        out.write(JSON.stringify(this.outcome === 'done' ? 'solved' : this.outcome));
        if (this.gaveUp) out.write(`,"reason":${JSON.stringify(this.gaveUp.reason)}`);
      },
      complete: (out: Output) => out.write(String(this.complete)),
    };
  }

  async text(out: Output): Promise<void> {
    await this.forEach(out, (colors) => {
      out.write((this.listed > 1 ? '\n' : '') + textOf(colors, COLOR_SYMBOLS));
      comment(out, this.labelsIn(colors));
    });
    if (this.outcome === 'unsolvable') out.line('unsolvable');
    if (this.gaveUp) sayGaveUp(out, this.gaveUp);
  }

  async terminal(out: Output): Promise<void> {
    await this.forEach(out, async (colors) => {
      await show(
        out,
        await pictureOf(this.problem, { colors, title: `Solution ${this.listed}` }),
        this.labelsIn(colors),
      );
      out.line('');
    });
    const ending = this.complete ? ' in all' : this.gaveUp ? ' so far' : ' shown; there may be more';
    out.line(
      this.outcome === 'unsolvable' ? noSolution(this.problem) : `${counted(this.listed, 'solution')}${ending}.`,
    );
    if (this.gaveUp) sayGaveUp(out, this.gaveUp);
  }

  private labelsIn(colors: Grid): string[] {
    return [...describeLabels(this.problem.program, colors)];
  }

  private async forEach(out: Output, print: (colors: Grid) => void | Promise<void>): Promise<void> {
    const gaveUp = await orUnknown(this.backend.budget, async () => {
      // One solution past the limit is looked for, to tell whether the list is complete.
      for await (const colors of allColorings(this.problem, this.backend)) {
        if (this.listed === this.limit) return undefined;
        this.listed++;
        await print(colors);
        if (this.listed === 1) out.flush();
        else out.flushIfStale();
      }
      this.complete = true;
      return undefined;
    });
    if (this.listed < this.limit) this.gaveUp = gaveUp;
  }
}
