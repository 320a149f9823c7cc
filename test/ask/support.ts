import { allSolutions } from '../support/logic-oracle.js';
import { MIXES } from '../support/programs.js';
import { seeded, tabulate } from '../support/seeded.js';

/** A small grid, as a rule with loops, whose labels lie anywhere: two may share a tile. */
export function labelledGrid(seed, names, { sizes = [4, 3], mixes = [...MIXES, '.....>v<^3WTE&|AO'] } = {}) {
  const below = seeded(seed);
  const [width, height, mix] = [1 + below(sizes[0]), 1 + below(sizes[1]), mixes[below(mixes.length)]];
  const grid = tabulate(width, height, () => mix[below(mix.length)]).map((row) => row.join(''));
  return { grid, labels: Object.fromEntries(names.map((name) => [name, { row: below(height), col: below(width) }])) };
}

export const textOf = (record) => JSON.stringify(record);

export const recordOf = (text) => ({
  grid: text.split('\n').filter((line) => /^[^#]/.test(line)),
  labels: Object.fromEntries(
    Array.from(text.matchAll(/^# @(\S+) (\d+) (\d+)/gm), ([, name, row, col]) => [name, { row: +row, col: +col }]),
  ),
});

/** The colourings of some labels that occur in solutions, as strings of 0 and 1, by brute force. */
export function projection({ grid, labels }, names, given?) {
  const bitsIn = (colors) => names.map((name) => Number(colors[labels[name].row][labels[name].col] === 'B')).join('');
  return new Set(allSolutions(grid, given).map(bitsIn));
}

export const bitsOf = (value, length) => (value + 2 ** length).toString(2).slice(1);

export function tableByBruteForce(record, inputs, outputs, given?) {
  const occurring = [...projection(record, [...inputs, ...outputs], given)];
  return Array.from({ length: 2 ** inputs.length }, (_, row) => {
    const start = bitsOf(row, inputs.length);
    const ends = occurring.filter((bits) => bits.startsWith(start)).map((bits) => bits.slice(start.length));
    const cell = (_, at) => (ends.every((end) => end[at] === ends[0][at]) ? ends[0][at] : '?');
    return [start, ends.length > 0 ? outputs.map(cell).join('') : null];
  });
}
