// The flags that several verbs share, and the parsers of flag values.

import { InvalidArgumentError, Option } from 'commander';
import type { Size } from '../grid/grid.js';
import type { Color } from '../logic/program.js';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

function seconds(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0, such as 10 or 0.5.');
}

function size(text: string): Size {
  const [, width, height] = /^(\d{1,15})[x×](\d{1,15})$/i.exec(text) ?? [];
  if (Number(width) >= 1 && Number(height) >= 1) return { width: Number(width), height: Number(height) };
  throw new InvalidArgumentError('It must be WIDTHxHEIGHT, both at least 1, such as 12x8.');
}

export function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

type Settings = Readonly<Record<string, Color>>;

function setting(text: string, earlier: Settings = {}): Settings {
  const [, name, blue] = /^([^=]+)=(?:(blue|b|true|1)|red|r|false|0)$/i.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME=blue or NAME=red.');
  const color = blue ? 'blue' : 'red';
  if (Object.hasOwn(earlier, name) && earlier[name] !== color) {
    throw new InvalidArgumentError(`That label is already set to ${earlier[name]}.`);
  }
  return { ...earlier, [name]: color };
}

export function outputFlags(): Option[] {
  return [
    new Option('--json', 'print one JSON object'),
    new Option('-o, --output <file>', 'write to a file, whole or not at all').argParser(nonEmpty),
    new Option('--timeout <seconds>', 'the time limit for one puzzle').argParser(seconds),
  ];
}

export function recordsFlag(): Option {
  return new Option('--jsonl', 'read a record a line, {"grid": [...]}, and print a result a line');
}

export function givenFlags(): Option[] {
  return [
    new Option('--given <file>', 'fix tiles to a partial colouring of R, B and ?').argParser(nonEmpty),
    new Option('--set <name=colour>', 'fix a labelled tile to blue or red; may be repeated').argParser(setting),
  ];
}

export function wrapFlag(): Option {
  return new Option('--no-wrap', 'do not step over the edges');
}

export function imageFlags(layers: readonly string[]): Option[] {
  return [
    new Option('--show <what>', 'what to draw').choices(['puzzle', ...layers]).default('puzzle'),
    new Option('--format <format>', 'by default that of the output file, or svg').choices(['svg', 'png']),
    new Option('--title <text>', 'a title above the picture'),
    new Option('--theme <theme>', 'the colours').choices(['light', 'dark']),
    new Option('--tile-size <pixels>', 'by default it suits the grid').argParser(wholeNumber(1, 512)),
  ];
}

export function generatorFlags(): Option[] {
  return [
    new Option('--size <WxH>', 'width and height').argParser(size).makeOptionMandatory(),
    new Option('--seed <seed>', 'any number or word; by default a new one').argParser(nonEmpty),
    new Option('--count <n>', 'print so many records, one a line').argParser(wholeNumber(1)),
    new Option('--jsonl', 'the same as --json').hideHelp(),
  ];
}
