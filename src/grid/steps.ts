/** How far some work has got. */
export interface Milestone {
  /** What is going on, in words meant for people. */
  readonly stage: string;
  /** How much of the stage is done, from 0 to 1, where that can be told. */
  readonly fraction?: number;
}

/** Long work that yields wherever it could be paused. `Budget.run` drives it under a limit, and `finish` without. */
export type Steps<Result> = Generator<Milestone, Result, void>;

/** Under a millisecond of a plain loop. */
export const ITEMS_PER_STEP = 1 << 14;
/** Many short calls get a loop compiled early in a process's life. */
export const ITEMS_PER_CALL = 1 << 11;

/** Runs `work` over the numbers below `count`, a range at a time, until it returns false. Tells whether it never did. */
export function* inSteps(stage: string, count: number, work: (from: number, to: number) => unknown): Steps<boolean> {
  for (let from = 0; from < count; from += ITEMS_PER_CALL) {
    if (from > 0 && from % ITEMS_PER_STEP === 0) yield { stage, fraction: from / count };
    if (work(from, Math.min(count, from + ITEMS_PER_CALL)) === false) return false;
  }
  return true;
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
