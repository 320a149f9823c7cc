import { Cadical } from 'cadical-wasm';
import { GridwrightError, logic } from 'gridwright';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { isSolution } from '../support/logic-oracle.js';
import { collect, pigeonholeCnf, plantedProgram, randomCnf, withDimacs } from '../support/programs.js';

afterEach(() => vi.restoreAllMocks());

const HOPELESS = logic.compile(pigeonholeCnf(14));
const NEEDS_ENGINE = logic.compile(randomCnf(120, 600, 1));
const lastListed = async (program, options) => (await collect(logic.list(program, options))).at(-1);

describe.each([
  ['solve', logic.solve],
  ['count', logic.count],
  ['forced', logic.forced],
  ['list', lastListed],
  ['check', (program, options) => logic.check(program, null, options)],
])('%s', (_, call) => {
  test('claims nothing when its time runs out', async () => {
    expect(await call(HOPELESS, { timeoutMs: 100 })).toEqual({ status: 'unknown', reason: 'timeout' });
  });

  test('reports progress, and stops when aborted', async () => {
    const controller = new AbortController();
    const onProgress = vi.fn(() => setTimeout(() => controller.abort()));
    expect(await call(HOPELESS, { signal: controller.signal, onProgress })).toEqual({
      status: 'unknown',
      reason: 'aborted',
    });
    expect(onProgress).toHaveBeenCalledWith(
      expect.objectContaining({ stage: expect.any(String), elapsedMs: expect.any(Number) }),
    );
  });

  test.each([
    [null, 'bad-argument'],
    [{ timeoutMs: Number.NaN }, 'bad-argument'],
    [{ signal: 'stop' }, 'bad-argument'],
    [{ given: ['RB'] }, 'wrong-size'],
    [{ set: { b: 'blue' } }, 'bad-label'],
    [{ set: { a: 'green' } }, 'bad-argument'],
    [{ set: new Map([['a', 'blue']]) }, 'bad-argument'],
    [{ set: { a: 'red' }, given: 'B??' }, 'bad-label'],
  ])('refuses the options %o', async (options, code) => {
    const error = await call('# @a 0 0\n.|3', options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(GridwrightError);
    expect(error.code).toBe(code);
  });
});

test('a count that is out of reach claims nothing, though solving is easy', async () => {
  const rows = logic.compile(randomCnf(300, 800, 1));
  expect((await logic.solve(rows)).status).toBe('solved');
  expect(await logic.count(rows, { timeoutMs: 300 })).toEqual({ status: 'unknown', reason: 'timeout' });
});

test('a crash of the SAT engine is answered with unknown, and the next call works', async () => {
  const program = NEEDS_ENGINE;
  vi.spyOn(Cadical.prototype, 'solve').mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError('Aborted(OOM)');
  });
  expect(await logic.solve(program)).toEqual({ status: 'unknown', reason: 'memory' });
  expect(await logic.solve(program)).toEqual({ status: 'unsolvable' });
});

test('a trap that is not about memory is not passed off as that', async () => {
  vi.spyOn(Cadical.prototype, 'solve').mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError('null function or function signature mismatch');
  });
  await expect(logic.solve(NEEDS_ENGINE)).rejects.toThrow('signature mismatch');
  expect(await logic.solve(NEEDS_ENGINE)).toEqual({ status: 'unsolvable' });
});

test('a misspelt option is told of once, and the call works', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (const _ of [1, 2]) expect((await logic.solve('.|3', { timeoutMS: 0 })).status).toBe('solved');
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"timeoutMS" is ignored: did you mean "timeoutMs"/)]]);
});

test('the table of entities cannot be changed', () => {
  const [, copy] = logic.ENTITIES;
  expect([logic.ENTITIES, copy, copy.reads, copy.reads[0]].every(Object.isFrozen)).toBe(true);
});

test('frees every SAT solver that it makes', async () => {
  const searches = vi.spyOn(Cadical.prototype, 'solve');
  await logic.solve(NEEDS_ENGINE);
  await logic.solve(HOPELESS, { timeoutMs: 300 });
  expect(new Set(searches.mock.contexts.map(({ disposed }) => disposed))).toEqual(new Set([true]));
});

describe('another solver', () => {
  const ROWS = ['.........', '.<vR|WR|3'];
  const honest = (chunks) =>
    withDimacs(Buffer.concat([...chunks]).toString(), (solver) => {
      if (solver.solve() !== 'satisfiable') return 's UNSATISFIABLE\n';
      return `c hello\r\ns SATISFIABLE\r\n${solver
        .model()
        .slice(1)
        .map((blue, index) => `v ${blue ? '' : '-'}${index + 1}\r\n`)
        .join('')}v 0\r\n`;
    });

  test('gives the answer', async () => {
    const rows = plantedProgram(40, 40, 3);
    expect(isSolution(rows, (await logic.solve(rows, { solver: honest })).colors)).toBe(true);
    expect(await logic.solve(logic.compile(pigeonholeCnf(7)), { solver: honest })).toEqual({ status: 'unsolvable' });
    expect(await logic.solve('T', { solver: honest })).toEqual({ status: 'unsolvable' });
  });

  test('is not waited for past the time limit', async () => {
    const solver = () => new Promise(() => {});
    expect(await logic.solve(ROWS, { solver, timeoutMs: 50 })).toEqual({ status: 'unknown', reason: 'timeout' });
  });

  test('is stopped when the progress callback throws', async () => {
    const solver = vi.fn(() => new Promise(() => {}));
    const onProgress = () => {
      if (solver.mock.calls.length > 0) throw new Error('enough');
    };
    await expect(logic.solve(ROWS, { solver, onProgress })).rejects.toThrow('enough');
    expect(solver.mock.calls[0][1].aborted).toBe(true);
  });

  test('may give up', async () => {
    expect(await logic.solve(ROWS, { solver: async () => 's UNKNOWN\n' })).toEqual({
      status: 'unknown',
      reason: 'solver',
    });
  });

  test.each([
    ['', /printed nothing/],
    ['all done!', /printed "all done!"/],
    ['s SATISFIABLE\n', /no "v" line/],
    ['s SATISFIABLE\nv -1 2 0\n', /breaks the formula/],
    ['s SATISFIABLE\nv 1 7 0\n', /"7" in its model/],
    ['s UNSATISFIABLE\n', /but the formula has a solution/],
    ['s UNSATISFIABLE\ns SATISFIABLE\n', /several different answers/],
  ])('is not believed when it prints %j', async (output, message) => {
    await expect(logic.solve(ROWS, { solver: async () => output })).rejects.toMatchObject({
      code: 'solver',
      message: expect.stringMatching(message),
    });
  });
});
