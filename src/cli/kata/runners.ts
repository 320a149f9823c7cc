// The two ways to call the user's code in a child process: a JavaScript file, and a program in any language.

import { fileURLToPath } from 'node:url';
import { describeValue } from '../../grid/arguments.js';
import type { Budget } from '../../grid/budget.js';
import { GridwrightError } from '../../grid/error.js';
import { type Call, returned } from '../../kata/call.js';
import { note } from '../io/messages.js';
import { Child, type Silence } from './child.js';
import type { LoadRequest } from './load.js';
import { type Greeting, unpackPrinted } from './protocol.js';

/** The time that a child gets for starting, on top of that for a call. A compiler may have to run first. */
const START_MS = 5000;

/** Keeps a child running, and starts another when a call has cost one its life. */
export abstract class Runner {
  /** What is being tested, for the report. */
  abstract readonly name: string;
  protected child?: Child;

  constructor(
    protected readonly limitMs: number,
    protected readonly budget: Budget,
  ) {}

  abstract call(argument: unknown): Promise<Call>;

  stop(): void {
    this.child?.stop();
    this.child = undefined;
  }

  protected lost({ end, cause }: Silence, advice = ''): Call {
    const printed = this.child?.printed;
    this.stop();
    const silence = `it gave no answer within ${this.limitMs / 1000} s${advice}`;
    return { end, message: end === 'timeout' ? silence : `it ended the process, with ${cause}`, printed };
  }
}

export class FileRunner extends Runner {
  name = '';

  constructor(
    private readonly request: LoadRequest,
    limitMs: number,
    budget: Budget,
  ) {
    super(limitMs, budget);
  }

  async call(argument: unknown): Promise<Call> {
    const child = this.child ?? (await this.start());
    const reply = await child.ask(JSON.stringify(argument), this.limitMs, this.budget);
    return typeof reply === 'string' ? { ...JSON.parse(reply), printed: child.printed } : this.lost(reply);
  }

  private async start(): Promise<Child> {
    const { file } = this.request;
    const host = fileURLToPath(new URL('./host-process.js', import.meta.url));
    const child = new Child([process.execPath, host], unpackPrinted);
    this.child = child;
    const reply = await child.ask(JSON.stringify(this.request), START_MS + this.limitMs, this.budget);
    const greeting: Greeting = typeof reply === 'string' ? JSON.parse(reply) : { error: describeStall(reply) };
    if ('error' in greeting)
      throw new GridwrightError('file', greeting.error, { place: { file, line: greeting.line } });
    if (greeting.note && this.name === '') note(`${file}: ${greeting.note}`);
    this.name = greeting.name === 'default' ? file : greeting.name;
    return child;
  }
}

function describeStall({ end, cause }: Silence): string {
  const stall = end === 'timeout' ? 'the file does not finish loading' : `the file ends the process, with ${cause}`;
  return `${stall}: look at the code outside its functions`;
}

/** What programs print for no value or no number, and JSON has no word for. */
const NOT_JSON: Readonly<Record<string, unknown>> = {
  None: null,
  nil: null,
  undefined: undefined,
  inf: Infinity,
  Infinity: Infinity,
  nan: Number.NaN,
  NaN: Number.NaN,
};

function readValue(line: string): { value: unknown } | undefined {
  if (Object.hasOwn(NOT_JSON, line.trim())) return { value: NOT_JSON[line.trim()] };
  try {
    return { value: JSON.parse(line) };
  } catch {
    return undefined;
  }
}

/** The shell's exit codes for a command that it cannot run or find. */
const NOT_RUN = ['exit code 126', 'exit code 127'];

export class ProgramRunner extends Runner {
  private hasAnswered = false;

  constructor(
    readonly name: string,
    limitMs: number,
    budget: Budget,
  ) {
    super(limitMs, budget);
  }

  async call(argument: unknown): Promise<Call> {
    this.child ??= new Child(this.name, (line) => (readValue(line) ? undefined : `${line}\n`));
    const { child } = this;
    const isNew = child.answered === 0;
    const reply = await child.ask(JSON.stringify(argument), this.limitMs + (isNew ? START_MS : 0), this.budget);
    if (typeof reply === 'string') {
      this.hasAnswered = true;
      return { ...returned(readValue(reply)?.value), printed: child.printed };
    }
    // A program may answer one line and end.
    if (!isNew && reply.cause === 'exit code 0') {
      this.stop();
      return this.call(argument);
    }
    if (!this.hasAnswered && NOT_RUN.includes(reply.cause ?? '')) {
      throw new GridwrightError('bad-argument', `cannot run ${describeValue(this.name)}: ${child.printed.trim()}`);
    }
    return this.lost(
      reply,
      this.hasAnswered ? '' : '; it must print a line of JSON for each line that it reads, and flush',
    );
  }
}
