import type { Program } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import { useMemo } from 'preact/hooks';
import { badField, flagField, textField } from '../../state/fields.js';
import type { Rows, Size } from '../../state/rows.js';
import type { Fields } from '../puzzle.js';
import { type Circuit, circuitOf, hasColors, programOf } from './circuit.js';

export interface LogicState {
  readonly circuit: Circuit;
  readonly playing: boolean;
  /** The player's colouring, the pins included. */
  readonly attempt: Rows;
  /** The attempt as it was before a guess. */
  readonly checkpoint?: Rows;
}

/** A circuit that nobody has played yet. Editing one ends any attempt at it, since that is another puzzle. */
export function fresh(circuit: Circuit, playing = false): LogicState {
  return { circuit, playing, attempt: circuit.pins };
}

export function pack({ circuit, playing, attempt, checkpoint }: LogicState): Fields {
  return {
    program: logic.format(programOf(circuit)),
    pins: hasColors(circuit.pins) ? circuit.pins : undefined,
    playing: playing || undefined,
    attempt: attempt === circuit.pins ? undefined : attempt,
    checkpoint,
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
export function useProgram({ rows, labels }: Circuit): Program {
  return useMemo(() => programOf({ rows, labels }), [rows, labels]);
}
