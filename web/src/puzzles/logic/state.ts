import type { Program } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import { useMemo } from 'preact/hooks';
import { badField, type Fields, flagField, optionalTextField, textField } from '../../state/fields.js';
import type { Rows, Size } from '../../state/rows.js';
import { type Circuit, circuitOf, hasColors, programOf, sameLabels, samePuzzle } from './circuit.js';
import type { Selection } from './selection.js';

export interface LogicState {
  readonly circuit: Circuit;
  readonly playing: boolean;
  /** The player's colouring, the pins included. */
  readonly attempt: Rows;
  /** The attempt as it was before a guess. */
  readonly checkpoint?: Rows;
  /** The formula that the grid was compiled from. */
  readonly formula?: string;
  /** A formula that the grid should equal. */
  readonly goal?: string;
  /** It is not saved. It is here so that Undo brings it back. */
  readonly selection?: Selection;
}

/** A circuit that nobody has played yet. */
export function fresh(circuit: Circuit, playing = false): LogicState {
  return { circuit, playing, attempt: circuit.pins };
}

/** The state after an edit. One that makes another puzzle ends the attempt; one that changes nothing is no edit. */
export function edited(state: LogicState, circuit: Circuit): LogicState {
  if (!samePuzzle(circuit, state.circuit)) return { ...state, circuit, attempt: circuit.pins, checkpoint: undefined };
  return sameLabels(circuit, state.circuit)
    ? state
    : { ...state, circuit: { ...state.circuit, labels: circuit.labels } };
}

export function pack({ circuit, playing, attempt, checkpoint, formula, goal }: LogicState): Fields {
  return {
    program: logic.format(programOf(circuit)),
    pins: hasColors(circuit.pins) ? circuit.pins : undefined,
    playing: playing || undefined,
    attempt: attempt === circuit.pins ? undefined : attempt,
    checkpoint,
    formula,
    goal,
  };
}

export function unpack(fields: Fields): LogicState {
  const program = logic.parse(textField(fields, 'program'));
  const bare = circuitOf(program);
  const pins = colorsField(fields, 'pins', program) ?? bare.pins;
  return {
    circuit: { ...bare, pins },
    playing: flagField(fields, 'playing', false),
    attempt: colorsField(fields, 'attempt', program, pins) ?? pins,
    checkpoint: colorsField(fields, 'checkpoint', program, pins),
    formula: optionalTextField(fields, 'formula'),
    goal: optionalTextField(fields, 'goal'),
  };
}

/** An optional partial colouring, which must keep the colours of `pins`. */
function colorsField(fields: Fields, name: string, { width, height }: Size, pins?: Rows): Rows | undefined {
  const value = fields[name];
  if (value === undefined) return undefined;
  const isRow = (row: unknown, at: number): boolean =>
    typeof row === 'string' && row.length === width && !/[^RB?]/.test(row) && (!pins || keeps(row, pins[at]));
  if (!Array.isArray(value) || value.length !== height || !value.every(isRow)) throw badField(name);
  return value;
}

function keeps(row: string, pins: string): boolean {
  return [...pins.matchAll(/[RB]/g)].every((pin) => row[pin.index] === pin[0]);
}

/** The circuit's program, parsed once for each change of it. */
export function useProgram({ rows, labels, metadata }: Circuit): Program {
  return useMemo(() => logic.parse(programOf({ rows, labels, metadata })), [rows, labels]);
}
