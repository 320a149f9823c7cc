// Runs the user's file, in whichever form it is, and finds the function to test.

import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import modules from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { describeThrown } from '../../kata/call.js';

export type UserFunction = (argument: never) => unknown;

export interface LoadRequest {
  readonly file: string;
  /** The function that the user has named. */
  readonly name?: string;
  /** What the task calls its function, in lower case and without underscores. */
  readonly usualNames: readonly string[];
  /** What `readline()` gives to a script from the challenge's site. */
  readonly sample: unknown;
}

export interface Loaded {
  readonly solution: UserFunction;
  readonly name: string;
  readonly note?: string;
  /** The file as a stack trace names it. */
  readonly file: string;
}

/** A fault of the file. Its message is for the user. */
export class LoadError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** What a file has defined. */
interface TopLevel {
  readonly file: string;
  readonly exports: unknown;
  /** The value of a name at the top level. It throws for any other word. */
  lookUp(name: string): unknown;
  /** What ended a script early. */
  readonly interruption?: string;
}

/** The last line of a solution on the challenge's site. It names the function, and need not run. */
const SITE_CALL = /^[ \t]*(?:console\.log|print)\(\s*([\w$]+)\(\s*readline\(\s*\)\s*\)\s*\)/m;
const IDENTIFIER = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
/** What only a module may have. */
const MODULE_SYNTAX = /^\s*(?:import\s*[\w$*{"']|export\s*[\w{*])|\bimport\.meta\b|\bawait\b/m;
const STRICT = /^['"]use strict['"]/m;
const LOOKUP = 'gridwright$lookUp';
const EVALUATOR = `(${LOOKUP}) => eval(${LOOKUP})`;
/** Hidden from the bundler, which would make a `require` of it. */
const importModule = new Function('url', 'return import(url)');

export async function load(request: LoadRequest): Promise<Loaded> {
  const path = realpathSync(request.file);
  const text = readFileSync(path, 'utf8')
    .replace(/^\uFEFF/, '')
    .replace(/^#!/, '//');
  const source = text.replace(SITE_CALL, (call) => call.replace(/[^\n]/g, ' '));
  Object.assign(globalThis, { readline: () => structuredClone(request.sample) });
  const scope = runScript(source, path) ?? (await runModule(source, path));
  const words = new Set(source.match(IDENTIFIER));
  const defined = functionsIn(Array.from(words, (word) => [word, orUndefined(() => scope.lookUp(word))]));
  // What is built in, or comes from a library, is not the user's solution unless they say so.
  const own = new Map([...defined].filter(([, code]) => source.includes(String(code))));
  const exported = exportedFunctions(scope.exports);

  const { file, interruption } = scope;
  if (interruption && own.size + exported.size === 0) throw new LoadError(interruption);
  const name = request.name ?? choose(exported, own, request.usualNames, SITE_CALL.exec(text)?.[1]);
  const solution = exported.get(name) ?? defined.get(name);
  if (!solution) throw new LoadError(`there is no function "${name}"; ${describeFunctions(exported, own)}`);
  const note = interruption && `${interruption}; testing "${name}" all the same`;
  return { solution, name: name === 'default' && solution.name !== '' ? solution.name : name, note, file };
}

/**
 * As Node runs CommonJS: in a function, so that a `Map` or `process` of the user's own is not the tester's too. Its names
 * outlive it even if it throws. Nothing, for a module.
 */
function runScript(source: string, path: string): TopLevel | undefined {
  if (path.endsWith('.mjs')) return undefined;
  const opening = `${STRICT.test(source) ? '"use strict";' : ''}${LOOKUP}(${EVALUATOR});`;
  let script: ReturnType<typeof compileFunction>;
  try {
    script = compileFunction(opening + source, [LOOKUP], { filename: path });
  } catch (error) {
    if (MODULE_SYNTAX.test(source) && !path.endsWith('.cjs')) return undefined;
    throw new LoadError(describeThrown(error), lineOf(error, path));
  }
  const [module, require] = [{ exports: {} }, modules.createRequire(path)];
  Object.assign(globalThis, { module, exports: module.exports, require, __filename: path, __dirname: dirname(path) });
  let lookUp: TopLevel['lookUp'] = () => undefined;
  let interruption: string | undefined;
  try {
    script.call(module.exports, (evaluator: typeof lookUp) => {
      lookUp = evaluator;
    });
  } catch (error) {
    const line = lineOf(error, path);
    interruption = `${line ? `line ${line}` : 'the file'} threw ${describeThrown(error)}`;
  }
  return { file: path, exports: module.exports, lookUp, interruption };
}

/** A hook makes Node take the file for a module whatever its folder says, and lets us at what it does not export. */
async function runModule(source: string, path: string): Promise<TopLevel> {
  const url = pathToFileURL(path).href;
  const own = {
    format: 'module',
    shortCircuit: true,
    source: `${source}\n;export const ${LOOKUP} = ${EVALUATOR};`,
  };
  const hook = `export const load = (url, context, next) => url === ${JSON.stringify(url)} ? ${JSON.stringify(own)} : next(url, context);`;
  // Before Node 20.6 there are no such hooks, and the file is imported as it is.
  modules.register?.(`data:text/javascript,${encodeURIComponent(hook)}`);
  try {
    const { [LOOKUP]: lookUp, ...exports } = await importModule(url);
    return { file: url, exports, lookUp };
  } catch (error) {
    throw syntaxErrorIn(source) ?? new LoadError(describeThrown(error), lineOf(error, url));
  }
}

/** Node gives the place of a module's syntax error only where it prints the error itself. */
function syntaxErrorIn(source: string): LoadError | undefined {
  const { stderr } = spawnSync(process.execPath, ['--check', '--input-type=module'], { input: source });
  const [, line, message] = /^\[stdin\]:(\d+)$[\s\S]*^(SyntaxError: .*)/m.exec(String(stderr)) ?? [];
  return message ? new LoadError(message, Number(line)) : undefined;
}

/** Most words of a file are not names at its top level. */
function orUndefined(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function lineOf(error: unknown, file: string): number | undefined {
  const [, after] = String((error as Error | undefined)?.stack).split(`${file}:`);
  return Number.parseInt(after, 10) || undefined;
}

type Functions = Map<string, UserFunction>;

function functionsIn(entries: readonly (readonly [string, unknown])[]): Functions {
  const isFunction = (value: unknown): boolean => typeof value === 'function' && !/^class\b/.test(String(value));
  return new Map(entries.filter(([, value]) => isFunction(value)) as [string, UserFunction][]);
}

function exportedFunctions(exports: unknown): Functions {
  const members = Object(exports);
  const main = typeof exports === 'function' ? exports : members.default;
  return functionsIn([...Object.entries(Object(main)), ...Object.entries(members), ['default', main]]);
}

function choose(exported: Functions, own: Functions, usualNames: readonly string[], called?: string): string {
  const isUsual = (name: string): boolean => usualNames.includes(name.toLowerCase().replaceAll('_', ''));
  const candidates = exported.size > 0 ? exported : own;
  // Helpers are mentioned by the function that they help.
  const isHelper = (name: string): boolean =>
    [...candidates].some(([other, code]) => other !== name && String(code).match(IDENTIFIER)?.includes(name));
  const roots = [...candidates.keys()].filter((name) => !isHelper(name));
  const name =
    (called && own.has(called) ? called : undefined) ??
    [...exported.keys()].find(isUsual) ??
    (exported.has('default') ? 'default' : undefined) ??
    [...candidates.keys()].find(isUsual) ??
    (roots.length === 1 ? roots[0] : undefined);
  if (name !== undefined) return name;
  if (candidates.size === 0)
    throw new LoadError('there is no function to test: define one at the top level, or export one');
  throw new LoadError(`say which function to test, with --function NAME; ${describeFunctions(exported, own)}`);
}

function describeFunctions(exported: Functions, own: Functions): string {
  return `the file has ${[...new Set([...exported.keys(), ...own.keys()])].join(', ') || 'none'}`;
}
