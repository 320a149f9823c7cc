import type { Budget } from '../../grid/budget.js';
import type { Grid } from '../../grid/grid.js';
import { IntList } from '../../grid/int-list.js';
import { type Argument, argue, argueClash, type Fact, isLemma, type Lemma, opposite } from './argument.js';
import { Deducer } from './deducer.js';
import { Prober, type Scope, sourcesFirst } from './prober.js';
import { stepCount } from './words.js';

/** The longest argument that is told in full. */
const MOST_STEPS = 150;
/** Trimming shortens an argument, so the search for one may run well past that. */
const STEPS_SEARCHED = 1000;
/** How much of an argument that is too long is told, to show how it goes. */
const STEPS_SAMPLED = 20;
const BASE_WORK = 2_000_000;
const WORK_PER_ENTITY = 20;

/** Argues that some of a program's entities can't all hold with the `known` colours. That must be so. */
export async function prove(
  program: Grid,
  entities: Int32Array,
  known: readonly Fact[],
  budget: Budget,
): Promise<Argument> {
  const deducer = new Deducer(program);
  const involved = new IntList();
  for (const tile of entities) {
    deducer.place(tile, program.cells[tile]);
    involved.push(tile);
    involved.push(deducer.firstInput(tile));
    if (!deducer.isWire(tile)) involved.push(deducer.secondInput(tile));
  }
  const sorted = involved.view().sort();
  const distinct = sorted.filter((tile, at) => tile !== sorted[at - 1]);
  const tiles = sourcesFirst(deducer, distinct);
  const prober = new Prober(deducer, budget);
  const restart = (): Scope => {
    deducer.undoTo(0);
    for (const { tile, color } of known) deducer.assign(tile, color);
    return { tiles, workLimit: deducer.work + BASE_WORK + WORK_PER_ENTITY * entities.length };
  };
  const whole = await new Prover(prober, restart(), STEPS_SEARCHED).refute();
  if (isComplete(whole) && stepCount(whole) <= MOST_STEPS) return whole;
  // A sample of the argument should show a real case, so what is routine is passed over, unless that is all there is.
  const scope = restart();
  if (!(await prober.exhaust(scope, 'easy'))) return new Prover(prober, restart(), STEPS_SAMPLED).refute();
  const groundwork = Array.from(deducer.trail.subarray(known.length, deducer.length));
  return { ...(await new Prover(prober, scope, STEPS_SAMPLED).refute()), groundwork };
}

function isComplete({ deductions, clash }: Argument): boolean {
  return clash !== undefined && deductions.every((step) => !isLemma(step) || isComplete(step.refutation));
}

/** A case analysis that takes the easiest failing supposition each time, and nests them only where there is none. */
class Prover {
  private readonly deducer: Deducer;

  constructor(
    private readonly prober: Prober,
    private readonly scope: Scope,
    private stepsLeft: number,
  ) {
    this.deducer = prober.deducer;
  }

  /** Leads the colours on the trail to a contradiction, or as far as the steps last. */
  async refute(): Promise<Argument> {
    const { deducer } = this;
    const start = deducer.length;
    const lemmas = new Map<number, Lemma>();
    while (deducer.propagate()) {
      const lemma = this.stepsLeft > 0 ? await this.nextLemma() : undefined;
      if (!lemma) return argue(deducer, start, [...lemmas.keys()], lemmas);
      const { refutation } = lemma;
      if (refutation.clash && !refutation.restsOn.includes(lemma.tile)) {
        // The contradiction came without the supposition, so it stands here as it is.
        const { deductions, restsOn } = argue(deducer, start, refutation.restsOn, lemmas);
        return { deductions: [...deductions, ...refutation.deductions], clash: refutation.clash, restsOn };
      }
      lemmas.set(lemma.tile, lemma);
      deducer.assign(lemma.tile, lemma.color);
    }
    return argueClash(deducer, start, lemmas);
  }

  private async nextLemma(): Promise<Lemma | undefined> {
    const { deducer, prober, scope } = this;
    const found = await prober.easiest(scope);
    if (found) {
      this.stepsLeft -= stepCount(found.lemma.refutation);
      return found.lemma;
    }
    const supposed = await prober.mostTelling(scope);
    if (!supposed) return undefined;
    const start = deducer.length;
    this.stepsLeft--;
    deducer.assign(supposed.tile, supposed.color);
    const refutation = await this.refute();
    deducer.undoTo(start);
    // A case that was left to the search may rest on anything, its own supposition included.
    const restsOn =
      refutation.clash && isComplete(refutation) ? refutation.restsOn : [...refutation.restsOn, supposed.tile];
    return { ...opposite(supposed), refutation: { ...refutation, restsOn } };
  }
}
