import { Argument, type Command, Option } from 'commander';
import { addFlags, commonFlags } from './flags.js';
import { STDIN_PATH } from './io/input.js';
import { runOnFile } from './run-file.js';
import type { Answerer, CommonFlags, Verb } from './task.js';

export interface PuzzleVerbSpec {
  readonly flags?: readonly Option[];
  /** What the file holds, if not a puzzle. */
  readonly reads?: string;
  /** A second file. */
  readonly second?: Argument;
  /** False for a verb that can't work on records. */
  readonly records?: boolean;
}

export function answerFile(): Argument {
  return new Argument('[answer]', 'the answer; by default standard input');
}

/** A verb that reads a puzzle and reports on it: from a file, or from each record of one. */
export function puzzleVerb<Flags = object>(spec: PuzzleVerbSpec, answer: Answerer<Flags>): Verb {
  const { flags = [], reads = 'puzzle', second, records = true } = spec;
  return {
    declare(command: Command): void {
      if (second?.required) command.argument('<file>', `the ${reads}`);
      else command.argument('[file]', `the ${reads}; by default standard input`);
      if (second) command.addArgument(second);
      addFlags(command, [...flags, ...(records ? [recordsFlag()] : []), ...commonFlags()]);
    },
    async run(command: Command) {
      const options = command.opts<Flags & CommonFlags & { given?: string }>();
      const [grid = STDIN_PATH, secondPath] = command.args;
      const paths = { grid, given: options.given };
      if (!options.jsonl) return runOnFile(answer, { ...paths, second: second && (secondPath ?? STDIN_PATH) }, options);
      if (secondPath !== undefined) command.error('error: with --jsonl, each record holds its own "answer"');
      return (await import('./run-records.js')).runOnRecords(answer, paths, options);
    },
  };
}

function recordsFlag(): Option {
  return new Option('--jsonl', 'read a record a line, {"grid": [...]}, and print a result a line');
}
