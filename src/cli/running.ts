// What every way of running a verb shares: the output, the time limit, and printing a report.

import { Budget, orUnknown, type Progress, type RunOptions, type Unknown } from '../grid/budget.js';
import { writeJsonLine } from './io/json.js';
import { clearProgress, say, showProgress } from './io/messages.js';
import { Output, standardOutput } from './io/output.js';
import type { Flags, Outcome, Report } from './task.js';

const CAUSES: Readonly<Record<Unknown['reason'], string>> = {
  timeout: 'the time limit ran out',
  aborted: 'the search was stopped',
  memory: 'the search ran out of memory',
  solver: 'the solver answered UNKNOWN',
};

/** Lends the output to `work`. An output file is kept only if the work comes to an end that `keeps` accepts. */
export async function withOutput(
  { output }: Flags,
  work: (out: Output) => Promise<Outcome>,
  keeps = (outcome: Outcome): boolean => outcome !== 'unknown',
): Promise<Outcome> {
  const sink =
    output === undefined || output === '-'
      ? standardOutput()
      : (await import('./io/file-sink.js')).openFileSink(output);
  const out = new Output(sink);
  let keep = false;
  try {
    const outcome = await work(out).finally(() => out.flush());
    keep = keeps(outcome);
    return outcome;
  } finally {
    clearProgress();
    sink.close(keep);
  }
}

export function runOptionsOf({ timeout = Infinity }: Flags): RunOptions {
  return { timeoutMs: 1000 * timeout, onProgress: showProgress };
}

/** The results that are waiting in `out` don't wait for the end of a long search. */
export function startBudget(flags: Flags, out: Output): Budget {
  const onProgress = (progress: Progress): void => {
    out.flush();
    showProgress(progress);
  };
  return new Budget({ timeoutMs: runOptionsOf(flags).timeoutMs, onProgress });
}

/** The report of `work`, or one that says that it gave up. */
export async function attempt(budget: Budget, work: () => Report | Promise<Report>): Promise<Report> {
  const report = await orUnknown(budget, async () => work());
  if (!('reason' in report)) return report;
  return {
    outcome: 'unknown',
    json: () => ({ ...report }),
    text(out: Output): void {
      out.line('unknown');
      sayGaveUp(out, report);
    },
  };
}

export function sayGaveUp(out: Output, { reason }: Unknown): void {
  out.flush();
  say(`gave up: ${CAUSES[reason]}`);
}

export async function printReport(out: Output, report: Report, { json }: Flags): Promise<Outcome> {
  if (json) await writeJsonLine(out, report.json());
  else await (out.isTerminal && report.terminal ? report.terminal(out) : report.text(out));
  return report.outcome;
}
