// And-inverter graphs with AIGER's literals: made at random, evaluated, and written in each format.

import { seeded } from '../support/seeded.js';
import { times } from './support.js';

/** A gate reads any of the `reach` signals before it, constants included. */
export function randomCircuit(seed, { inputs, gates, outputs, reach = Infinity }) {
  const below = seeded(seed);
  const literalBefore = (variable) => 2 * variable - 1 - below(2 * Math.min(reach, variable));
  return {
    inputs,
    ands: times(gates, (at) => times(2, () => literalBefore(inputs + at + 1)).sort((a, b) => b - a)),
    outputs: times(outputs, () => literalBefore(inputs + gates + 1)),
  };
}

export function evaluate({ ands, outputs }, inputValues) {
  const values = [false, ...inputValues];
  const read = (literal) => values[literal >> 1] !== Boolean(literal & 1);
  for (const operands of ands) values.push(operands.every(read));
  return outputs.map(read);
}

const header = ({ inputs, ands, outputs }) => `${inputs + ands.length} ${inputs} 0 ${outputs.length} ${ands.length}`;
const lines = (...parts) => `${parts.flat().join('\n')}\n`;
const names = ({ inputs }) => [...times(inputs, (at) => `i${at} i${at}`), 'c', 'Made at random.'];

/** The gates are written last first, which only this form allows. */
export function asciiAiger(circuit) {
  const { inputs, ands, outputs } = circuit;
  const gates = ands.map((operands, at) => [2 * (inputs + at + 1), ...operands].join(' ')).reverse();
  const inputLines = times(inputs, (at) => 2 * at + 2);
  return lines(`aag ${header(circuit)}`, inputLines, outputs, gates, names(circuit));
}

export function binaryAiger(circuit) {
  const { inputs, ands, outputs } = circuit;
  const encode = (number) => (number < 128 ? [number] : [128 | (number & 127), ...encode(number >> 7)]);
  const gates = ands.flatMap(([first, second], at) => [2 * (inputs + at + 1) - first, first - second].flatMap(encode));
  const parts = [lines(`aig ${header(circuit)}`, outputs), gates, lines(names(circuit))];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export function bench({ inputs, ands, outputs }) {
  const name = (literal) =>
    literal % 2 === 0 && literal > 0 && literal <= 2 * inputs ? `i${literal / 2 - 1}` : literal;
  return lines(
    '# Made at random.',
    times(inputs, (at) => `INPUT(i${at})`),
    outputs.map((_, at) => `OUTPUT(o${at})`),
    outputs.map((literal, at) => `o${at} = BUFF(${name(literal)})`),
    '0 = gnd',
    times(inputs + ands.length + 1, (at) => `${2 * at + 1} = NOT(${name(2 * at)})`),
    ands.map((operands, at) => `${2 * (inputs + at + 1)} = AND(${operands.map(name).join(', ')})`),
  );
}
