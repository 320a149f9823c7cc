import { badArgument, describeValue, requireOptions } from '../grid/arguments.js';
import type { RunOptions } from '../grid/budget.js';
import { GridwrightError } from '../grid/error.js';
import { describeTile, type Grid, type GridInput, indexOf } from '../grid/grid.js';
import { BLUE, COLOR_NAMES, type Color, type Program, type ProgramInput, RED, UNDECIDED } from './program.js';
import { parse, parseColors } from './syntax.js';

/** Tiles whose colours are fixed beforehand. */
export interface Givens {
  /** A partial colouring: rows of `R`, `B` and `?`. */
  readonly given?: GridInput;
  /** A colour for each of some labels. `true` is blue. */
  readonly set?: Readonly<Record<string, Color | boolean>>;
}

export interface SearchOptions extends Givens, RunOptions {}

/** A checked program with its checked givens: what every search starts from. */
export interface Problem {
  readonly program: Program;
  readonly givens?: Grid;
}

export function readProblem(input: ProgramInput, options: Givens): Problem {
  const { given, set } = requireOptions(options);
  const program = parse(input);
  return withLabelsSet({ program, givens: given === undefined ? undefined : parseColors(given, program) }, set);
}

/** Adds the colours of some labels to a problem's givens. */
export function withLabelsSet(problem: Problem, set: Givens['set']): Problem {
  if (set === undefined) return problem;
  if (typeof set !== 'object' || set === null || Symbol.iterator in set) {
    throw badArgument('set', "an object such as { a: 'blue' }", set);
  }
  const { program, givens } = problem;
  const cells = givens ? Uint8Array.from(givens.cells) : new Uint8Array(program.cells.length).fill(UNDECIDED);
  for (const [name, value] of Object.entries(set)) {
    const tile = program.labels.get(name);
    if (!tile) throw unknownLabel(program, name);
    const color = colorOf(name, value);
    const index = indexOf(program, tile);
    if (cells[index] === (color ^ 1)) {
      const message = `${describeValue(name)} is set to ${COLOR_NAMES[color]}, but its tile, ${describeTile(tile)}, is already given as ${COLOR_NAMES[color ^ 1]}`;
      throw new GridwrightError('bad-label', message, { place: { argument: 'set', tile } });
    }
    cells[index] = color;
  }
  return { program, givens: { width: program.width, height: program.height, cells } };
}

function colorOf(name: string, value: unknown): number {
  if (value === 'blue' || value === true) return BLUE;
  if (value === 'red' || value === false) return RED;
  throw badArgument(`set[${describeValue(name)}]`, "'red', 'blue', false or true", value);
}

const LABELS_LISTED = 12;

function unknownLabel({ labels }: Program, name: string): GridwrightError {
  const names = [...labels.keys()].slice(0, LABELS_LISTED).map(describeValue);
  const help =
    labels.size === 0
      ? 'it has none; a line "# @name ROW COL" makes one'
      : `its labels are ${names.join(', ')}${labels.size > LABELS_LISTED ? ', …' : ''}`;
  return new GridwrightError('bad-label', `the program has no label ${describeValue(name)}: ${help}`, {
    place: { argument: 'set' },
  });
}
