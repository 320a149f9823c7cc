import { GridwrightError } from './error.js';

const LONGEST_QUOTE = 40;

/** A value of any type, short and safe enough to stand in a message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    const quoted = JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
    return quoted.replace(/[\p{Cc}\p{Cf}]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`);
  }
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function badArgument(argument: string, expected: string, value: unknown): GridwrightError {
  return new GridwrightError('bad-argument', `${argument} must be ${expected}, not ${describeValue(value)}`, {
    place: { argument },
  });
}

export function requireOptions<Options extends object>(options: Options): Options {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw badArgument('options', 'an object', options);
  }
  return options;
}

export function requireInteger(argument: string, value: unknown, least: number, most = Infinity): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= least && value <= most) return value;
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  throw badArgument(argument, `a whole number ${range}`, value);
}

export function requireBoolean(argument: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw badArgument(argument, 'true or false', value);
  return value;
}

export function requireChoice<Choice extends string>(
  argument: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw badArgument(argument, `one of ${choices.join(', ')}`, value);
  return choice;
}
