import { requireBoolean } from '../grid/arguments.js';
import { stepFrom } from '../grid/grid.js';
import { IntList } from '../grid/int-list.js';
import { encodeCore } from './circuit/encode.js';
import { isRefutation, reduce } from './circuit/reduce.js';
import { ENTITIES, INPUT_COUNT, IS_OR, NEGATES } from './entities.js';
import { type Givens, type Problem, readProblem } from './problem.js';
import { type ProgramInput, UNDECIDED } from './program.js';
import { dimacsClauses, dimacsHeader, dimacsOf } from './sat/dimacs.js';
import { END_OF_CLAUSE, UNSATISFIABLE } from './sat/formula.js';

export interface ExportOptions extends Givens {
  /** Write only what is left to search, in variables of its own. It is satisfiable exactly when the program is solvable. */
  readonly reduced?: boolean;
}

/**
 * A program as a DIMACS CNF file, in chunks of text, because a large one doesn't fit a string.
 * The variable of a tile is `row * width + col + 1`, and true is blue.
 */
export function* dimacsChunks(program: ProgramInput, options: ExportOptions = {}): Generator<string, void> {
  const problem = readProblem(program, options);
  const decoder = new TextDecoder();
  for (const chunk of exportProblem(problem, requireBoolean('reduced', options.reduced ?? false)))
    yield decoder.decode(chunk);
}

/** `dimacsChunks` as one string. */
export async function toDimacs(program: ProgramInput, options: ExportOptions = {}): Promise<string> {
  return [...dimacsChunks(program, options)].join('');
}

export function exportProblem(problem: Problem, reduced: boolean): Iterable<Uint8Array> {
  if (!reduced) return directEncoding(problem);
  const reduction = reduce(problem, 'red');
  return dimacsOf(isRefutation(reduction) ? UNSATISFIABLE : encodeCore(reduction));
}

const TILES_PER_CHUNK = 8192;
const CLAUSES_BY_INPUT_COUNT = [0, 2, 3];

function* directEncoding(problem: Problem): Generator<Uint8Array> {
  const { cells } = problem.program;
  const givenCount = problem.givens?.cells.reduce((count, color) => count + Number(color !== UNDECIDED), 0) ?? 0;
  const clauseCount = cells.reduce((count, entity) => count + CLAUSES_BY_INPUT_COUNT[INPUT_COUNT[entity]], givenCount);
  yield dimacsHeader(cells.length, clauseCount);
  const literals = new IntList();
  for (let start = 0; start < cells.length; start += TILES_PER_CHUNK) {
    literals.length = 0;
    const end = Math.min(start + TILES_PER_CHUNK, cells.length);
    for (let tile = start; tile < end; tile++) encodeTile(problem, tile, literals);
    yield dimacsClauses(literals.view());
  }
}

function encodeTile({ program, givens }: Problem, tile: number, literals: IntList): void {
  const addClause = (clause: readonly number[]): void => {
    for (const literal of clause) literals.push(literal);
    literals.push(END_OF_CLAUSE);
  };
  const blueAt = (index: number): number => 2 * (index + 1);
  const entity = program.cells[tile];
  if (givens && givens.cells[tile] !== UNDECIDED) addClause([blueAt(tile) ^ givens.cells[tile] ^ 1]);
  if (INPUT_COUNT[entity] === 0) return;
  // Every entity is an and: of one input or two, and with some of the ends negated.
  const output = blueAt(tile) ^ IS_OR[entity];
  const inputs = ENTITIES[entity].reads.map(
    ({ rows, cols }) => blueAt(stepFrom(program, tile, rows, cols)) ^ IS_OR[entity] ^ NEGATES[entity],
  );
  for (const input of inputs) addClause([output ^ 1, input]);
  addClause([output, ...inputs.map((input) => input ^ 1)]);
}
