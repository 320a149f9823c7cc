// What examples/ derives from its sources is a snapshot. `node scripts/examples.js` writes it all afresh.

import * as draw from 'gridwright/draw';
import * as logic from 'gridwright/logic';
import { expect, test } from 'vitest';
import { pathOf, read } from './support.js';

const SOURCES = {
  'full-adder': 'full-adder.formula',
  factor: 'factor.formula',
  map: 'map.formula',
  pigeonhole: 'pigeonhole.cnf',
};

const OVERLAYS = {
  puzzle: async () => ({}),
  forced: async (program, set) => ({ colors: (await logic.forced(program, { set })).forced }),
  conflict: async (program) => ({ conflict: (await logic.explain(program)).conflict }),
};

// Where there are several solutions, labels are set to leave one, so that a picture doesn't depend on the search.
const PICTURES = [
  ['first', 'forced', 'Tea or coffee, but no tea'],
  ['forcing', 'forced', 'The forcing gadgets'],
  ['crossing', 'forced', 'A wire crossing', { north: true, west: false }],
  ['odd-loop', 'puzzle', 'A loop through three nots'],
  ['full-adder', 'forced', 'A full adder: 1 + 0 + 1', { a: true, b: false, c: true }],
  ['factor', 'forced', '143 = 11 x 13', { a: 11 }],
  ['map', 'forced', 'Three colours for Australia', { WA: 1, NT: 2 }],
  ['pigeonhole', 'conflict', 'Three pigeons, two holes'],
];

test.each(Object.keys(SOURCES))('%s.grid is what its source compiles to', async (name) => {
  // Only the program that is counted needs its spare tiles filled.
  const program = logic.compile(read(SOURCES[name]), { fill: name === 'map' });
  await expect(logic.format(program)).toMatchFileSnapshot(pathOf(`${name}.grid`));
});

test.for(PICTURES)('%s.svg shows its program', async ([name, show, title, set]) => {
  const program = SOURCES[name] ? logic.compile(read(SOURCES[name])) : logic.parse(read(`${name}.grid`));
  const picture = draw.logic(program, { ...(await OVERLAYS[show](program, set)), title });
  await expect(draw.toSvg(picture)).toMatchFileSnapshot(pathOf(`${name}.svg`));
});

test('pigeonhole.txt is the explanation of its program', async () => {
  const { summary, steps } = await logic.explain(logic.compile(read(SOURCES.pigeonhole)));
  const lines = [summary, '', ...steps.map(({ text, depth }) => '  '.repeat(depth) + text)];
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(pathOf('pigeonhole.txt'));
});
