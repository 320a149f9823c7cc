import { join } from 'node:path';
import { Command, type Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { generatorFlags, outputFlags, recordsFlag, wholeNumber } from './flags.js';
import { mainHelp } from './help.js';
import { STDIN_PATH } from './io/input.js';
import { say } from './io/messages.js';
import { Output, standardOutput } from './io/output.js';
import { type GeneratorSpec, PUZZLES, type PuzzleSpec, type VerbSpec } from './puzzles.js';
import { runOnFile } from './run-file.js';
import type { Flags, GenerateFlags, Outcome } from './task.js';

/** Parses the arguments and does what they say. Bad usage, help and the version end in a `CommanderError`. */
export async function runCommand(args: readonly string[]): Promise<Outcome> {
  let outcome: Outcome = 'done';
  const program = new Command('gridwright')
    .description('Solve, analyse, generate and draw three grid puzzles.')
    .usage('PUZZLE VERB [FILE] [options]')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: printHelp, writeErr: (text) => say(text.trimEnd()) })
    .addHelpText('after', mainHelp);
  for (const [name, puzzle] of Object.entries(PUZZLES)) {
    const command = program.command(name).description(puzzle.summary);
    // Setting up every verb would take longer than solving a small puzzle.
    if (!args.includes(name)) continue;
    addVerbs(command, puzzle, (result) => {
      outcome = result;
    });
  }
  program
    .command('serve')
    .description('serve the playground on this machine')
    .option('--port <n>', 'by default 4747; 0 takes any free port', wholeNumber(0, 65535))
    .action(async ({ port }: { port?: number }) => (await import('./serve.js')).serve(join(__dirname, '../web'), port));
  refuseVerbFirst(program, args[0]);
  await program.parseAsync(args, { from: 'user' });
  return outcome;
}

type Finish = (outcome: Outcome) => void;

function addVerbs(command: Command, { help, verbs, generator }: PuzzleSpec, finish: Finish): void {
  command.usage('VERB [FILE] [options]').addHelpText('afterAll', help);
  for (const [name, verb] of Object.entries(verbs)) addVerb(command.command(name), verb, finish);
  addGenerator(command.command('generate'), generator, finish);
}

function addVerb(command: Command, { summary, reads, flags, load }: VerbSpec, finish: Finish): void {
  command
    .description(summary)
    .argument('[file]', `the ${reads === 'formula' ? reads : 'puzzle'}; by default standard input`);
  if (reads === 'puzzle and answer') command.argument('[answer]', 'the answer; by default standard input');
  addFlags(command, [...(flags?.() ?? []), ...(reads === 'formula' ? [] : [recordsFlag()]), ...outputFlags()]);
  command.action(async () => {
    const options = command.opts<Flags>();
    const [grid = STDIN_PATH, answer] = command.args;
    if (options.solverArg && !options.solver) command.error('error: --solver-arg goes with --solver');
    if (options.jsonl && answer !== undefined) command.error('error: with --jsonl, each record holds its own "answer"');
    const verb = await load();
    const paths = { grid, answer: reads === 'puzzle and answer' ? (answer ?? STDIN_PATH) : undefined };
    if (options.jsonl) finish(await (await import('./run-records.js')).runOnRecords(verb, grid, options));
    else finish(await runOnFile(verb, paths, options));
  });
}

function addGenerator(command: Command, { flags, load }: GeneratorSpec, finish: Finish): void {
  addFlags(command.description('make puzzles with verified answers'), [
    ...generatorFlags(),
    ...flags(),
    ...outputFlags(),
  ]);
  command.action(async (options: GenerateFlags) => {
    finish(await (await import('./run-generator.js')).runGenerator(await load(), options));
  });
}

function addFlags(command: Command, flags: readonly Option[]): void {
  for (const flag of flags) command.addOption(flag);
}

/** Commander would offer `serve` for `gridwright solve`. */
function refuseVerbFirst(program: Command, word = ''): void {
  const puzzles = Object.keys(PUZZLES).filter(
    (name) => word === 'generate' || Object.hasOwn(PUZZLES[name].verbs, word),
  );
  if (puzzles.length === 0) return;
  program.error(`error: the puzzle comes first: ${puzzles.map((name) => `"gridwright ${name} ${word}"`).join(' or ')}`);
}

function printHelp(text: string): void {
  const out = new Output(standardOutput());
  out.write(text);
  out.flush();
}
