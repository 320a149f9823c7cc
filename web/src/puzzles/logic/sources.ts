import type { ReadOptions } from 'gridwright';
import * as logic from 'gridwright/logic';
import { run } from '../../solver/pool.js';
import { textOf } from '../../state/files.js';
import { circuitOf } from './circuit.js';
import { fresh, type LogicState } from './state.js';

const SOURCE_FILE = /\.(formula|cnf|aig|aag|bench)(\.gz)?$/i;
const EDITABLE_FILE = /\.(formula|cnf)(\.gz)?$/i;
/** A longer formula is not kept with its grid, whose save and link it would swell. */
const LONGEST_KEPT_FORMULA = 100_000;

/** Reads a grid; or compiles a formula or a circuit, which the file's name tells, as it does to the command. */
export async function read(input: string | Uint8Array, options: ReadOptions, playing: boolean): Promise<LogicState> {
  const { file = '', onNote } = options;
  if (!SOURCE_FILE.test(file)) return fresh(circuitOf(logic.parse(input, options)), playing);
  const { program, notes } = await run('compile', { source: input, file, fill: true });
  for (const note of notes) onNote?.(note);
  return { ...compiled(program, EDITABLE_FILE.test(file) ? textOf(input) : undefined), playing };
}

export function compiled(program: logic.Program, formula?: string): LogicState {
  return {
    ...fresh(circuitOf(program)),
    formula: formula && formula.length <= LONGEST_KEPT_FORMULA ? formula : undefined,
  };
}
