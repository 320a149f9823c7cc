// The process in which a JavaScript solution runs. It speaks on descriptor 3, a line of JSON each way, so that nothing
// the solution prints or reads can get in between. The first line in is a `LoadRequest`, and the others are arguments.
// What the solution prints goes out at once, on lines of its own, since a call may never end.

import { Socket } from 'node:net';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { describeThrown, observe } from '../../kata/call.js';
import { LoadError, lineOf, load } from './load.js';
import { type Greeting, MOST_PRINTED, packPrinted } from './protocol.js';

const channel = new Socket({ fd: 3 });
const send = (message: unknown): void => void channel.write(`${JSON.stringify(message)}\n`);

let room = MOST_PRINTED;
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (chunk: string | Uint8Array): boolean => {
    const text = String(Buffer.from(chunk)).slice(0, room);
    room -= text.length;
    if (text) channel.write(`${packPrinted(text)}\n`);
    return true;
  };
}

async function serve(): Promise<void> {
  const lines = createInterface({ input: channel })[Symbol.asyncIterator]();
  const { solution, name, note, file } = await load(JSON.parse((await lines.next()).value));
  send({ name, note } satisfies Greeting);
  for await (const line of lines) {
    room = MOST_PRINTED;
    send(await observe(solution, JSON.parse(line), (error) => lineOf(error, file)));
  }
  process.exit();
}

serve().catch((error: unknown) => {
  const fault =
    error instanceof LoadError ? { error: error.message, line: error.line } : { error: describeThrown(error) };
  send(fault satisfies Greeting);
});
