import { type Budget, GaveUp } from '../../grid/budget.js';
import { type Backend, withEngine } from '../sat/backend.js';
import { Clauses, UNASSIGNED } from '../sat/clauses.js';
import type { Cnf } from '../sat/cnf.js';
import type { Engine } from '../sat/engine.js';
import { type Component, Splitter } from './components.js';
import { product } from './product.js';
import { rankVariables } from './ranks.js';

/** A component being counted: the sum, over both values of its pivot, of the product of the parts that are left. */
interface Frame {
  readonly component: Component;
  readonly trailLength: number;
  /** The literal of the present branch. */
  literal: number;
  sum: bigint;
  /** The parts of the present branch that are still to count, and the counts of the others. */
  parts: Component[];
  factors: bigint[];
}

const SMALLEST_RANKED = 16;
/** The engine is brought in after so many dead ends, if they are a good share of all branches. */
const DEAD_ENDS_BEFORE_ENGINE = 5000;
const BRANCHES_PER_DEAD_END = 4;
/** On a smaller component, asking the engine costs more than the dead ends it spares. */
const SMALLEST_GUIDED = 48;
const CACHE_BYTES = 256 * 1024 * 1024;
const BYTES_PER_CACHE_ENTRY = 100;
const MOST_VARIABLES_ON_STACK = 100_000_000;
const WORK_BETWEEN_PAUSES = 4096;

/** The number of solutions of a satisfiable formula. Throws `GaveUp`. */
export async function countModels(cnf: Cnf, backend: Backend): Promise<bigint> {
  const { budget } = backend;
  const clauses = new Clauses(cnf);
  const ranks =
    cnf.variableCount < SMALLEST_RANKED ? new Int32Array(cnf.variableCount + 1) : await rankVariables(clauses, budget);
  const counter = new Counter(clauses, new Splitter(clauses, ranks), budget);
  return (
    (await counter.count()) ??
    withEngine(backend, async (engine) => {
      await engine.addCnf(cnf);
      return counter.count(engine);
    })
  );
}

/** Branches on a variable, splits what is left into components, and remembers the count of each. */
class Counter {
  private readonly cache = new Map<string, bigint>();
  private cacheBytes = 0;
  private stack: Frame[] = [];
  private variablesOnStack = 0;
  private branches = 0;
  private deadEnds = 0;
  private work = 0;

  constructor(
    private readonly clauses: Clauses,
    private readonly splitter: Splitter,
    private readonly budget: Budget,
  ) {}

  /**
   * Without an engine, gives nothing once it is plain that dead ends take most of the time. With one, enters only
   * branches that have a solution. All other components then have one too, so an empty branch is empty by itself.
   */
  count(): Promise<bigint | undefined>;
  count(engine: Engine): Promise<bigint>;
  async count(engine?: Engine): Promise<bigint | undefined> {
    const root = this.start();
    for (let frame = root; frame !== root || root.parts.length > 0; frame = this.stack[this.stack.length - 1]) {
      if (this.work > WORK_BETWEEN_PAUSES) {
        this.work = 0;
        if (this.budget.due) await this.budget.pause('counting');
        if (!engine && this.deadEnds > Math.max(DEAD_ENDS_BEFORE_ENGINE, this.branches / BRANCHES_PER_DEAD_END))
          return undefined;
      }
      const branching = this.advance(frame);
      if (!branching || !this.enterBranch(branching)) continue;
      const guided = engine && branching.component.variables.length >= SMALLEST_GUIDED;
      if (!guided || (await engine.solve(this.stack.slice(1).map(({ literal }) => literal))))
        this.splitBranch(branching);
    }
    return product(root.factors);
  }

  /** Puts the whole formula on the stack, as a frame with one branch. */
  private start(): Frame {
    const { clauses } = this;
    clauses.undoTo(0);
    this.stack = [];
    this.variablesOnStack = 0;
    const variables = Int32Array.from({ length: clauses.variableCount }, (_, at) => at + 1);
    const root = this.push({ variables, key: '', pivot: 0 });
    for (let clause = 0; clause < clauses.clauseCount; clause++) {
      const literal = clauses.literals[clauses.clauseStart[clause]];
      if (clauses.lengthOf(clause) === 1 && clauses.values[literal >> 1] === UNASSIGNED) clauses.assume(literal);
    }
    this.splitBranch(root);
    return root;
  }

  /** Takes the next step in the top frame. Returns the frame that has a new branch to enter, if any. */
  private advance(frame: Frame): Frame | undefined {
    const part = frame.parts.pop();
    if (part) {
      const known = this.cache.get(part.key);
      if (known === undefined) return this.push(part);
      this.multiply(frame, known);
      return undefined;
    }
    frame.sum += product(frame.factors);
    this.clauses.undoTo(frame.trailLength);
    if (++frame.literal & 1) return frame;
    this.stack.pop();
    this.variablesOnStack -= frame.component.variables.length;
    this.remember(frame.component.key, frame.sum);
    this.multiply(this.stack[this.stack.length - 1], frame.sum);
    return undefined;
  }

  private push(component: Component): Frame {
    this.variablesOnStack += component.variables.length;
    if (this.variablesOnStack > MOST_VARIABLES_ON_STACK) throw new GaveUp('memory');
    const { trailLength } = this.clauses;
    const frame = { component, trailLength, literal: 2 * component.pivot, sum: 0n, parts: [], factors: [] };
    this.stack.push(frame);
    return frame;
  }

  /** The branch counts as empty until it is split. */
  private enterBranch(frame: Frame): boolean {
    frame.factors = [0n];
    this.branches++;
    this.work += frame.component.variables.length;
    if (this.clauses.assume(frame.literal)) return true;
    this.deadEnds++;
    return false;
  }

  private splitBranch(frame: Frame): void {
    const { components, factor } = this.splitter.split(frame.component.variables);
    frame.parts = components;
    frame.factors = [factor];
  }

  private multiply(frame: Frame, count: bigint): void {
    frame.factors.push(count);
    if (count === 0n) frame.parts = [];
  }

  private remember(key: string, count: bigint): void {
    // A count has at most a bit for each variable, and the key at least a byte.
    this.cacheBytes += 1.125 * key.length + BYTES_PER_CACHE_ENTRY;
    if (this.cacheBytes > CACHE_BYTES) {
      this.cache.clear();
      this.cacheBytes = 0;
    }
    this.cache.set(key, count);
  }
}
