import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as logic from 'gridwright/logic';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fuzz } from '../support/mutate.js';
import { asciiAiger, bench, binaryAiger, evaluate, randomCircuit } from './circuits.js';
import { assignments, errorOf, expectModels, rowsOf, times } from './support.js';

const tableOf = (inputs, outputsOf) => assignments(inputs).map((model) => ({ ...model, ...outputsOf(model) }));

function compileNoted(source) {
  const notes = [];
  const program = logic.compile(source, { file: 'f', onNote: (note) => notes.push(note) });
  return { names: [...program.labels.keys()], notes };
}

describe.each([
  ['ASCII AIGER', asciiAiger],
  ['binary AIGER', binaryAiger],
  ['.bench', bench],
])('%s', (_, write) => {
  const circuits = times(40, (seed) => randomCircuit(seed, { inputs: seed % 5, gates: 3 * seed, outputs: 6 }));

  test('a random circuit has the solutions of its truth table', async () => {
    for (const circuit of circuits) {
      const outputsOf = (model) =>
        Object.fromEntries(evaluate(circuit, Object.values(model)).map((value, at) => [`o${at}`, value]));
      const inputs = times(circuit.inputs, (at) => `i${at}`);
      await expectModels(write(circuit), tableOf(inputs, outputsOf));
    }
  });

  test('a damaged file gives a valid program or our own error', () => {
    const compile = (bytes) => {
      const program = logic.compile(bytes);
      expect(() => logic.parse(logic.format(program))).not.toThrow();
    };
    const { accepted, refused } = fuzz(circuits.slice(1, 4).map(write), compile, { runs: 3000 });
    expect(Math.min(accepted, refused)).toBeGreaterThan(50);
  });

  test('the inputs are on empty tiles, and then each output is on an entity of its own', () => {
    for (const circuit of circuits) {
      const program = logic.compile(write(circuit));
      const rows = rowsOf(program);
      expect(Array.from(program.labels, ([name, { row, col }]) => [name, rows[row][col] === '.'])).toEqual([
        ...times(circuit.inputs, (at) => [`i${at}`, true]),
        ...times(6, (at) => [`o${at}`, false]),
      ]);
      expect(new Set(Array.from(program.labels.values(), JSON.stringify)).size).toBe(program.labels.size);
    }
  });
});

test('every kind of .bench gate has its table', () => {
  const gates = {
    'AND(a, b, c)': ({ a, b, c }) => a && b && c,
    'nand(a,b)': ({ a, b }) => !(a && b),
    'OR(a, b, c)': ({ a, b, c }) => a || b || c,
    'NOR( a , c )': ({ a, c }) => !(a || c),
    'XOR(a, b, c)': ({ a, b, c }) => (a !== b) !== c,
    'XNOR(a, b)': ({ a, b }) => a === b,
    'BUF(b) # a remark': ({ b }) => b,
    vdd: () => true,
    'LUT 0x2 ( a, b )': ({ a, b }) => a && !b,
    'LUT 0xd8 ( a, b, c )': ({ a, b, c }) => (a ? b : c),
  };
  const lines = Object.keys(gates).map((gate, at) => `OUTPUT(y${at})\r\ny${at} = ${gate}\r\n`);
  const outputsOf = (model) => Object.fromEntries(Object.values(gates).map((gate, at) => [`y${at}`, gate(model)]));
  return expectModels(`INPUT(a)\ninput (b)\nINPUT(c)\n${lines.join('')}`, tableOf(['a', 'b', 'c'], outputsOf));
});

test('in AIGER 1.9 a bad state is an output, and a constraint must hold', () =>
  expectModels('aag 3 2 0 0 1 1 1\n2\n4\n3\n7\n6 2 4\ni1 y\nc0 apart\nc\n', [
    { i0: false, y: false, b0: true },
    { i0: false, y: true, b0: true },
    { i0: true, y: false, b0: false },
  ]));

test('formulas that look like circuits stay formulas', () => {
  expect(compileNoted('aag | aig').names).toEqual(['aag', 'aig']);
  expect(compileNoted('input & (output)').names).toEqual(['input', 'output']);
});

describe('names', () => {
  test('what a label cannot hold becomes _, and a name that is taken gets a number', () => {
    const { names, notes } = compileNoted('aag 3 3 0 2 0\n2\n4\n6\n2\n4\ni0 a b\ni1 a_b\no0 i2\no1 a_b\n');
    expect(names).toEqual(['a_b_2', 'a_b', 'i2_2', 'i2', 'a_b_3']);
    expect(notes).toEqual([
      'f:7:1: "a b" is labelled "a_b_2", since a label has no space, comma or =',
      'f:4:1: "i2" is labelled "i2_2", since another input or output has that name',
      'f:10:1: "a_b" is labelled "a_b_3", since another input or output has that name',
    ]);
  });

  test('an input that is also an output has two labels', () => {
    expect(compileNoted('INPUT(a)\nOUTPUT(a)\n').names).toEqual(['a', 'a_2']);
  });

  test('a binary file has its names in UTF-8, and anything in its comments', () => {
    expect(compileNoted(Buffer.from('aig 1 1 0 1 0\n3\ni0 größe\no0 x=1\ncn\0\0\0')).names).toEqual(['größe', 'x_1']);
  });
});

test.each([
  ['aag 1 0 1 1 0\n2 3\n2\nl0 state\n', '2:1', /"state" is a latch: only a combinational circuit/],
  ['aig 1 0 1 1 0\n3\n2\n', '2:1', /"l0" is a latch/],
  ['INPUT(a)\nq = DFF(a)\n', '2:1', /"q" is a latch/],
  ['aag 1 1 0 0 0 0 0 1 0\n2\n1\n2\n', '1:1', /justice and fairness/],
  ['aag 1 1 0\n', '1:1', /must be M I L O A/],
  ['aig 1000000002 2 0 1 1000000000\n6\n', '1:1', /too short for what its header counts/],
  ['aig 1000000000 1000000000 0 0 0\n', '1:1', /the limits are 2,000,000 inputs/],
  ['aig 9 1 0 0 0\n', '1:1', /has 9 variables, but its inputs, latches and gates make 1/],
  ['aag 30 2 0 1 1\n20\n40\n60\n', '5:1', /expected an and-gate, but the file ends/],
  ['aag 3 2 0 1 1\n2\n4\n6\n6 2\n', '5:1', /a line of 3 numbers/],
  ['aag 3 2 0 1 0\n2\n4\n6\n6 2 4\n', '5:1', /are the header's counts right/],
  ['aag 3 2 0 1 1\n2\n4\n6\n6 2 8\n', '5:1', /no literal 8/],
  ['aag 4 2 0 1 1\n2\n4\n6\n6 2 9\n', '5:1', /signal 8 is used, but no input or gate defines it/],
  ['aag 2 2 0 0 0\n2\n2\n', '3:1', /signal 2 is defined twice, first on line 2/],
  ['aag 2 1 0 0 0\n3\n', '2:1', /an even literal/],
  ['aag 3 1 0 0 2\n2\n4 2 6\n6 5 2\n', '4:1', /signal 6 depends on itself, through signal 4/],
  ['aag 1 1 0 0 0\n2\ni1 a\n', '3:1', /no i1 to name/],
  ['aag 1 1 0 0 0\n2\ni0 a\ni0 b\n', '4:1', /i0 is named twice/],
  ['aig 3 2 0 1 1\n6\n\x00\x02', '3:1', /the and-gate at byte 16 is damaged/],
  ['aig 3 2 0 1 1\n6\n\x02\x05', '3:1', /the and-gate at byte 16 is damaged/],
  [Buffer.from('aig 3 2 0 1 1\n6\n\x02\x82', 'latin1'), '3:1', /ends within its and-gates, after 18 bytes/],
  ['INPUT(a)\ny = AND(a,  b)\n', '2:13', /signal "b" is used, but/],
  ['INPUT(a)\ny = AND(a, y)\n', '2:1', /signal "y" depends on itself:/],
  ['INPUT(a)\ny = MUX(a)\n', '2:5', /unknown gate "MUX"/],
  ['INPUT(a)\ny = NOT(a, a)\n', '2:5', /NOT takes 1 operand, but here it has 2/],
  ['INPUT(a)\ny = AND(a, )\n', '2:12', /a name is missing/],
  ['INPUT(a)\ny = LUT 0x12 (a)\n', '2:5', /a bit for each row/],
  ['INPUT(a)\ny = AND(a', '2:1', /expected INPUT\(name\)/],
])('%j is refused with its place', (source, place, message) => {
  const error = errorOf(source, { file: 'f' });
  expect(error.message).toMatch(new RegExp(`^f:${place}: `));
  expect(error.message).toMatch(message);
});

test('binary AIGER that was read as text is refused', () => {
  const text = binaryAiger({ inputs: 99, ands: [[4, 2]], outputs: [200] }).toString();
  expect(errorOf(text).message).toMatch(/must be given as bytes/);
});

test.skipIf(!process.env.CI && spawnSync('yosys', ['-V']).error)("the manual's Yosys recipe brings in Verilog", () => {
  const folder = mkdtempSync(join(tmpdir(), 'gridwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const manual = readFileSync(new URL('../../docs/compile.md', import.meta.url), 'utf8');
  const verilog = `module half(input a, b, output s, c); assign {c, s} = a + b; endmodule
    module adder(input [1:0] x, input y, output [2:0] sum);
      wire carry;
      half low(x[0], y, sum[0], carry), high(x[1], carry, sum[1], sum[2]);
    endmodule`;
  writeFileSync(join(folder, 'adder.v'), verilog);
  execFileSync('sh', ['-c', manual.match(/^yosys .*$/m)[0]], { cwd: folder });
  const sumOf = (model) => {
    const sum = model['x[0]'] + 2 * model['x[1]'] + model.y;
    return Object.fromEntries(times(3, (bit) => [`sum[${bit}]`, Boolean((sum >> bit) & 1)]));
  };
  return expectModels(readFileSync(join(folder, 'adder.aig')), tableOf(['x[0]', 'x[1]', 'y'], sumOf));
});
