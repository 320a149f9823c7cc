// Runs the user's file, in whichever form it is, and finds the function to test.

import { readFileSync, realpathSync } from 'node:fs';
import modules from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext, Script } from 'node:vm';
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
  readonly exports: unknown;
  /** The value of a name at the top level. */
  lookUp(name: string): unknown;
  /** What ended a script early. */
  readonly interruption?: string;
}

/** The last line of a solution on the challenge's site. It names the function, and need not run. */
const SITE_CALL = /^[ \t]*(?:console\.log|print)\(\s*([\w$]+)\(\s*readline\(\s*\)\s*\)\s*\)/m;
const IDENTIFIER = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
/** What only a module may have. */
const MODULE_SYNTAX = /^\s*(?:import\s*[\w$*{"']|export\s*[\w{*])|\bimport\.meta\b|\bawait\b/m;
const LOOKUP = 'gridwright$lookUp';

export async function load(request: LoadRequest): Promise<Loaded> {
  const path = realpathSync(request.file);
  const text = readFileSync(path, 'utf8');
  const source = text.replace(SITE_CALL, (call) => call.replace(/[^\n]/g, ' '));
  Object.assign(globalThis, { readline: () => structuredClone(request.sample) });
  const script = scriptOf(source, path);
  const scope = script ? runScript(script, path) : await runModule(source, path);
  const defined = functionsIn(Array.from(new Set(source.match(IDENTIFIER)), (name) => [name, scope.lookUp(name)]));
  // What is built in, or comes from a library, is not the user's solution unless they say so.
  const own = new Map([...defined].filter(([, code]) => source.includes(String(code))));
  const exported = exportedFunctions(scope.exports);

  const { interruption } = scope;
  if (interruption && own.size + exported.size === 0) throw new LoadError(interruption);
  const name = request.name ?? choose(exported, own, request.usualNames, SITE_CALL.exec(text)?.[1]);
  const solution = exported.get(name) ?? defined.get(name);
  if (!solution) throw new LoadError(`there is no function "${name}"; ${describeFunctions(exported, own)}`);
  const note = interruption && `${interruption}; testing "${name}" all the same`;
  return { solution, name: name === 'default' && solution.name !== '' ? solution.name : name, note };
}

/** Nothing, for a module. */
function scriptOf(source: string, filename: string): Script | undefined {
  if (filename.endsWith('.mjs')) return undefined;
  try {
    return new Script(source, { filename });
  } catch (error) {
    if (MODULE_SYNTAX.test(source) && !filename.endsWith('.cjs')) return undefined;
    throw new LoadError(describeThrown(error), lineOf(error, filename));
  }
}

/** As a script, whose names outlive it even if it throws, but with all that CommonJS provides. */
function runScript(script: Script, path: string): TopLevel {
  const [module, require] = [{ exports: {} }, modules.createRequire(path)];
  Object.assign(globalThis, { module, exports: module.exports, require, __filename: path, __dirname: dirname(path) });
  const lookUp = (name: string): unknown => orUndefined(() => runInThisContext(name));
  try {
    script.runInThisContext();
    return { exports: module.exports, lookUp };
  } catch (error) {
    const line = lineOf(error, path);
    const interruption = `${line ? `line ${line}` : 'the file'} threw ${describeThrown(error)}`;
    return { exports: module.exports, lookUp, interruption };
  }
}

/** A hook makes Node take the file for a module whatever its folder says, and lets us at what it does not export. */
async function runModule(source: string, path: string): Promise<TopLevel> {
  const url = pathToFileURL(path).href;
  const own = {
    format: 'module',
    shortCircuit: true,
    source: `${source}\n;export const ${LOOKUP} = (name) => eval(name);`,
  };
  const hook = `export const load = (url, context, next) => url === ${JSON.stringify(url)} ? ${JSON.stringify(own)} : next(url, context);`;
  // Before Node 20.6 there are no such hooks, and the file is imported as it is.
  modules.register?.(`data:text/javascript,${encodeURIComponent(hook)}`);
  try {
    const { [LOOKUP]: lookUp, ...exports } = await import(url);
    return { exports, lookUp: (name) => orUndefined(() => lookUp(name)) };
  } catch (error) {
    throw new LoadError(describeThrown(error), lineOf(error, url));
  }
}

/** Most words of a file are not names at its top level. */
function orUndefined(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function lineOf(error: unknown, file: string): number | undefined {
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
