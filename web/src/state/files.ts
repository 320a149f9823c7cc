import { GridwrightError } from 'gridwright/logic';
import type { Desk } from './desk.js';
import { inflate } from './inflate.js';
import { fragmentOf } from './link.js';
import { notices } from './notices.js';
import { readSave } from './save.js';

/** Room for the largest grid that the playground holds, in the wordiest form. */
const MOST_FILE_BYTES = 64 * 1024 * 1024;
const START_OF_SAVE = /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"(puzzle|state)"/;
/** Enough to see that start, however the file is indented. */
const HEAD_BYTES = 256;

/** Opens a grid, a save or a link. Where it can't be read, this throws and nothing is changed. */
export async function importText(desk: Desk, input: string | Uint8Array, file?: string): Promise<void> {
  const fragment = typeof input === 'string' && fragmentOf(input);
  if (fragment) return location.assign(fragment);
  if (desk.lesson !== undefined) throw new Error('a lesson keeps its own grid. Turn to a puzzle first.');
  const { session } = desk;
  const notes: string[] = [];
  if (START_OF_SAVE.test(textOf(input.slice(0, HEAD_BYTES)))) openSave(desk, textOf(input));
  else session.open(await session.puzzle.read(input, { file, onNote: (note) => notes.push(note) }, session.state));
  notices.note([`Opened ${file ?? 'the pasted grid'}. Undo brings back what was here.`, ...notes].join('\n'));
}

export async function importFile(desk: Desk, file: File): Promise<void> {
  const place = { file: file.name };
  const damaged = (): never => {
    throw new GridwrightError('file', 'it is not a whole gzip file', { place });
  };
  let content: Blob | undefined = file.size <= MOST_FILE_BYTES ? file : undefined;
  if (content && /\.gz$/i.test(file.name)) {
    content = await inflate(new Uint8Array(await file.arrayBuffer()), 'gzip', MOST_FILE_BYTES).catch(damaged);
  }
  if (!content) {
    throw new GridwrightError('too-large', 'the playground opens files of up to 64 MiB. The command takes more.', {
      place,
    });
  }
  await importText(desk, new Uint8Array(await content.arrayBuffer()), file.name);
}

function openSave(desk: Desk, text: string): void {
  const { puzzle: id = desk.session.puzzle.id, fields } = readSave(text);
  const puzzle = desk.find(id);
  if (!puzzle) throw new Error('it names no puzzle that this page knows');
  const state = puzzle.unpack(fields);
  desk.turnTo(puzzle).open(state);
}

export function textOf(input: string | Uint8Array): string {
  return typeof input === 'string' ? input : new TextDecoder().decode(input);
}

export function download(name: string, type: string, content: string | Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Prints a whole document from a hidden frame, which stays until the next, as a browser may go on reading it. */
export function printDocument(html: string): void {
  document.querySelector('iframe')?.remove();
  const frame = Object.assign(document.createElement('iframe'), {
    srcdoc: html,
    title: 'Worksheet',
    className: 'unseen',
    inert: true,
  });
  frame.addEventListener('load', () => frame.contentWindow?.print());
  document.body.append(frame);
}
