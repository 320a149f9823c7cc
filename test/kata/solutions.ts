// Solutions as people write them, each with the mistake that the tester should name. Each is the body of a function,
// so that it can be tested as a function and in every form of file.

const enemy = (
  steps,
  { start = 'Infinity', end = 'best === Infinity ? 0 : best', keep = 'Math.min(best, d)' } = {},
) => `
  const h = input.length, w = input[0].length;
  const pr = input.findIndex((row) => row.includes('1')), pc = input[pr].indexOf('1');
  let best = ${start};
  for (let r = 0; r < h; r++) for (let c = 0; c < w; c++) {
    if (input[r][c] !== '2') continue;
    const dr = Math.abs(r - pr), dc = Math.abs(c - pc), d = ${steps};
    best = ${keep};
  }
  return ${end};`;

const WRAPPED = 'Math.min(dr, h - dr) + Math.min(dc, w - dc)';

export const ENEMY_RIGHT = {
  arithmetic: enemy(WRAPPED),
  'a string for an answer': enemy(WRAPPED, { end: 'String(best === Infinity ? 0 : best)' }),
  'a search': `
    const h = input.length, w = input[0].length, start = input.join('').indexOf('1'), seen = new Map([[start, 0]]);
    for (const [at, steps] of seen) {
      const r = Math.floor(at / w), c = at % w;
      if (input[r][c] === '2') return steps;
      for (const [a, b] of [[1, 0], [h - 1, 0], [0, 1], [0, w - 1]]) {
        const next = ((r + a) % h) * w + ((c + b) % w);
        if (!seen.has(next)) seen.set(next, steps + 1);
      }
    }
    return 0;`,
};

export const ENEMY_WRONG = [
  ['no-enemy', enemy(WRAPPED, { end: 'best' }), ['1']],
  ['no-enemy', enemy(WRAPPED, { start: 'w + h', end: 'best' }), ['1']],
  ['no-enemy', `input.join('').match(/2/g).length; ${enemy(WRAPPED)}`, ['1']],
  ['no-wrapping', enemy('dr + dc'), ['102']],
  ['wraps-sideways-only', enemy('dr + Math.min(dc, w - dc)'), ['1', '0', '2']],
  ['wraps-vertically-only', enemy('Math.min(dr, h - dr) + dc'), ['102']],
  ['wraps-one-way', enemy('Math.min(dr, (r - pr + h) % h) + Math.min(dc, (c - pc + w) % w)'), ['102']],
  ['wraps-off-by-one', enemy('Math.min(dr, h - 1 - dr) + Math.min(dc, w - 1 - dc)'), ['12']],
  ['wraps-both-or-neither', enemy('Math.min(dr + dc, h - dr + w - dc)'), ['102']],
  ['wraps-once', enemy('Math.min(dr + dc, h - dr + dc, dr + w - dc)'), ['100', '000', '002']],
  ['width-and-height', enemy('Math.min(dr, w - dr) + Math.min(dc, h - dc)'), ['12']],
  ['width-and-height', enemy(WRAPPED).replace('input[0].length', 'h'), ['12']],
  ['diagonal-steps', enemy('Math.max(Math.min(dr, h - dr), Math.min(dc, w - dc))'), ['10', '02']],
  ['off-by-one', enemy(`${WRAPPED} - 1`), ['12']],
  ['not-the-nearest', enemy(WRAPPED, { keep: 'd' }), ['12', '02']],
  ['changes-input', `input.forEach((row, r) => { input[r] = row.split(''); }); ${enemy(WRAPPED)}`, ['1']],
];

const toggle = ({ col = 'h + c', row = 'r', end = 'moves', wanted = 1 } = {}) => `
  const h = input.length, w = input[0].length, moves = [];
  for (let r = 0; r < h; r++) if (input[r][0] !== input[0][0]) moves.push(${row});
  for (let c = 0; c < w; c++) if (input[0][c] !== ${wanted}) moves.push(${col});
  return ${end};`;

export const TOGGLE_RIGHT = {
  'by the first row and column': toggle(),
  'in any order, with moves that cancel': toggle({ end: '[0, ...moves.reverse(), 0]' }),
  'as a typed array': toggle({ end: 'Int32Array.from(moves)' }),
  'for squares only': toggle({ col: 'w + c' }),
};

export const TOGGLE_WRONG = [
  ['solved-grid', toggle({ end: 'moves.length > 0 ? moves : null' }), ['1']],
  ['counts-from-one', toggle({ end: 'moves.map((move) => move + 1)' }), ['0']],
  ['columns-first', toggle({ row: 'w + r', col: 'c' }), ['11', '00']],
  ['columns-from-zero', toggle({ col: 'c' }), ['00', '11']],
  ['all-zeros', toggle({ wanted: 0 }), ['1']],
  ['corner-twice', toggle().replace('!== input[0][0]', '=== 0'), ['0']],
  ['rows-only', 'return input.flatMap((row, r) => (row[0] === 0 ? [r] : []));', ['01', '01']],
  [
    'changes-input',
    `input.forEach((row) => row.push(0)); ${toggle().replace('length, moves', 'length - 1, moves')}`,
    ['1'],
  ],
  [
    'long-rows',
    `const mask = input[0].reduce((bits, cell, c) => bits | (cell << c), 0); ${toggle().replace('input[0][c] !==', '((mask >> c) & 1) !==')}`,
  ],
];

export const functionOf = (body) => new Function('input', body);

/** The ways in which a solution stands in a file, by the file's name. */
export const FORMS = {
  'pasted.js': (name, body) =>
    `function ${name}(input) {${body}\n}\n\n// keep this function call here\nconsole.log(${name}(readline()));`,
  'plain.js': (_, body) =>
    `\uFEFF#!/usr/bin/env node\nconst assert = require('node:assert'), Map = 0;\nconst same = (value) => value;\nconst mine = (input) => { same(1);${body}\n};`,
  'common.cjs': (name, body) =>
    `'use strict';\nrequire('node:assert');\nmodule.exports = { other() {}, ${name}(input) {${body}\n} };`,
  'whole.js': (_, body) => `module.exports = function (input) {${body}\n};`,
  'module.mjs': (name, body) =>
    `import 'node:assert';\nexport const other = () => {};\nexport function ${name}(input) {${body}\n}`,
  'default.js': (_, body) => `export default async (input) => {${body}\n};`,
};
