// The flags that several verbs share, and the parsers of flag values.

import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Size } from '../grid/grid.js';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function seconds(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0, such as 10 or 0.5.');
}

export function size(text: string): Size {
  const [, width, height] = /^(\d{1,15})[x\xd7](\d{1,15})$/i.exec(text) ?? [];
  if (Number(width) >= 1 && Number(height) >= 1) return { width: Number(width), height: Number(height) };
  throw new InvalidArgumentError('It must be WIDTHxHEIGHT, both at least 1, such as 12x8.');
}

export function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function addFlags(command: Command, flags: readonly Option[]): void {
  for (const flag of flags) command.addOption(flag);
}

/** The flags of `CommonFlags`, but for `--jsonl`. */
export function commonFlags(limit = 'the time limit for one puzzle'): Option[] {
  return [
    new Option('--json', 'print one JSON object'),
    new Option('-o, --output <file>', 'write to a file, whole or not at all').argParser(nonEmpty),
    new Option('--timeout <seconds>', limit).argParser(seconds),
  ];
}
