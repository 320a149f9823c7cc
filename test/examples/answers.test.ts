import * as enemy from 'gridwright/enemy';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';
import { expect, test } from 'vitest';
import { read } from './support.js';

const labelsOf = async (name, set?) => (await logic.solve(read(name), { set })).labels;

/** Checks that, given `set`, the other labels must have the values in `labels`. */
async function expectOnly(name, set, labels) {
  expect(await labelsOf(name, set)).toEqual({ ...set, ...labels });
  for (const [label, value] of Object.entries(labels)) {
    expect(await logic.solve(read(name), { set: { ...set, [label]: !value } })).toEqual({ status: 'unsolvable' });
  }
}

test('first.grid chooses coffee', () => expectOnly('first.grid', {}, { tea: false, coffee: true }));

test('the gadgets force their inputs', () => expectOnly('forcing.grid', {}, { on: true, off: false }));

test('crossing wires keep their own colours', async () => {
  for (const north of [false, true]) {
    for (const west of [false, true]) await expectOnly('crossing.grid', { north, west }, { south: north, east: west });
  }
});

test('the odd loop has no solution until a not becomes a copy', async () => {
  const text = read('odd-loop.grid');
  expect((await logic.solve(text)).status).toBe('unsolvable');
  expect((await logic.solve(text.replace('^>3>', '^>>>'))).status).toBe('solved');
});

test('the full adder adds', async () => {
  for (let bits = 0; bits < 8; bits++) {
    const [a, b, c] = [1, 2, 4].map((bit) => (bits & bit) > 0);
    const total = Number(a) + Number(b) + Number(c);
    await expectOnly('full-adder.grid', { a, b, c }, { sum: total % 2 === 1, carry: total >= 2 });
  }
});

test('the multiplier run backwards finds 11 and 13, and nothing else', async () => {
  const pairs = [];
  for await (const { values } of logic.list(logic.compile(read('factor.formula'), { fill: true }))) {
    pairs.push(`${values.a} x ${values.b}`);
  }
  const { values } = await logic.solve(read('factor.grid'));
  expect(pairs).toContain(`${values.a} x ${values.b}`);
  expect(pairs.sort()).toEqual(['11 x 13', '13 x 11']);
});

test('the map has 6 three-colourings', async () => {
  expect(await logic.count(read('map.grid'))).toEqual({ status: 'solved', count: '6' });
});

test('three pigeons do not fit into two holes, and the conflict needs the row of every clause', async () => {
  const { status, conflict } = await logic.explain(read('pigeonhole.grid'));
  expect(status).toBe('unsolvable');
  expect([...new Set(conflict.map(({ row }) => row))]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('the toggling grid takes four moves', () => {
  expect(toggle.solve(read('toggle.txt'))).toEqual({ status: 'solved', moves: [0, 3, 4, 7] });
});

test('the closest enemy is across two edges', () => {
  expect(enemy.solve(read('enemy.txt'))).toMatchObject({ distance: 2, enemy: { row: 4, col: 5 } });
});
