// The process in which a JavaScript solution runs. It speaks on descriptor 3, a line of JSON each way, so that nothing
// the solution prints or reads can get in between. The first line in is a `LoadRequest`, and the others are arguments.

import { Socket } from 'node:net';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { describeThrown, observe } from '../../kata/call.js';
import { LoadError, load } from './load.js';
import { type Greeting, MOST_PRINTED } from './protocol.js';

const channel = new Socket({ fd: 3 });
const send = (message: unknown): void => void channel.write(`${JSON.stringify(message)}\n`);

let printed = '';
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (chunk: string | Uint8Array): boolean => {
    if (printed.length < MOST_PRINTED) printed = (printed + Buffer.from(chunk)).slice(0, MOST_PRINTED);
    return true;
  };
}

async function serve(): Promise<void> {
  const lines = createInterface({ input: channel })[Symbol.asyncIterator]();
  const { solution, name, note } = await load(JSON.parse((await lines.next()).value));
  send({ name, note } satisfies Greeting);
  for await (const line of lines) {
    printed = '';
    send({ ...(await observe(solution, JSON.parse(line))), printed });
  }
  process.exit();
}

serve().catch((error: unknown) => {
  const fault =
    error instanceof LoadError ? { error: error.message, line: error.line } : { error: describeThrown(error) };
  send(fault satisfies Greeting);
});
