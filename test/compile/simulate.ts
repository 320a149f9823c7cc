// Runs a compiled program on every choice of its inputs at once, with the rules stated afresh. A colour is a BigInt
// with a bit for each choice, so a result that matches the source's proves the two equivalent.

import { rowsOf, times } from './support.js';

const WIRES = { '^': [1, 0], v: [-1, 0], '<': [0, 1], '>': [0, -1], U: [2, 0], D: [-2, 0], L: [0, 2], R: [0, -2] };
const NOTS = { T: [1, 0], W: [-1, 0], E: [0, 1], 3: [0, -1] };
const GATES = { A: [-1, 0], O: [-1, 0], '&': [0, -1], '|': [0, -1] };

/** The columns of a truth table, and the colour that is blue in all its rows. */
export function truthTable(count) {
  const always = (1n << BigInt(2 ** count)) - 1n;
  return { always, columns: times(count, (at) => always / ((1n << BigInt(2 ** at)) + 1n)) };
}

/**
 * For a filled program, the colour of each label, and where the forcing gadgets `hold`. Throws unless every tile but
 * the inputs follows from those, so that each choice that holds is exactly one solution.
 */
export function simulate(program, inputs) {
  const { width, height, labels } = program;
  const symbols = rowsOf(program).join('');
  const { always, columns } = truthTable(inputs.length);
  const tileOf = (name) => labels.get(name).row * width + labels.get(name).col;
  const step = (tile, [rows, cols], sign = 1) =>
    ((Math.floor(tile / width) + sign * rows + 2 * height) % height) * width +
    ((tile + sign * cols + 2 * width) % width);

  const colors = new Array(symbols.length);
  inputs.forEach((name, at) => {
    if (symbols[tileOf(name)] !== '.') throw new Error(`${name} is on an entity`);
    colors[tileOf(name)] = columns[at];
  });
  // A gate that reads its own negation has one colour, and asks the same of its other operand.
  const demands = [];
  for (let tile = 0; tile < symbols.length; tile++) {
    const side = GATES[symbols[tile]];
    if (!side || String(NOTS[symbols[step(tile, side, -1)]]) !== String(side)) continue;
    colors[tile] = 'O|'.includes(symbols[tile]) ? always : 0n;
    demands.push([step(tile, side), colors[tile]]);
  }

  // The constants come from empty tiles that a gadget holds. No other tile may be empty.
  const sourceOf = (tile) => (WIRES[symbols[tile]] ? sourceOf(step(tile, WIRES[symbols[tile]])) : tile);
  for (const [tile, color] of demands) if (symbols[sourceOf(tile)] === '.') colors[sourceOf(tile)] ??= color;

  for (let start = 0; start < symbols.length; start++) {
    for (const path = [start]; path.length > 0; ) {
      const tile = path.at(-1);
      const symbol = symbols[tile];
      if (colors[tile] !== undefined) path.pop();
      else if (symbol === '.' || path.length > symbols.length) throw new Error(`tile ${tile} is free, or on a loop`);
      else {
        const side = WIRES[symbol] ?? NOTS[symbol] ?? GATES[symbol];
        const reads = GATES[symbol] ? [step(tile, side), step(tile, side, -1)] : [step(tile, side)];
        const missing = reads.find((read) => colors[read] === undefined);
        const [a, b] = reads.map((read) => colors[read]);
        if (missing !== undefined) path.push(missing);
        else if (GATES[symbol]) colors[tile] = 'O|'.includes(symbol) ? a | b : a & b;
        else colors[tile] = NOTS[symbol] ? a ^ always : a;
      }
    }
  }
  const holds = demands.reduce((rows, [tile, color]) => rows & ~(colors[tile] ^ color), always);
  return { holds, colorOf: (name) => colors[tileOf(name)] };
}
