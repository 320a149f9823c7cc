import { GridwrightError } from 'gridwright/logic';
import { notices } from './notices.js';
import type { Session } from './session.js';

/** Room for the largest grid that the playground holds, in the wordiest form. */
const MOST_FILE_BYTES = 64 * 1024 * 1024;

/** Opens a text or a file's bytes in a session. Where it can't be read, this throws and the session is unchanged. */
export function importText(session: Session, input: string | Uint8Array, file?: string): void {
  const notes: string[] = [];
  session.open(session.puzzle.read(input, { file, onNote: (note) => notes.push(note) }));
  notices.note([`Opened ${file ?? 'the pasted grid'}. Undo brings back what was here.`, ...notes].join('\n'));
}

export async function importFile(session: Session, file: File): Promise<void> {
  if (file.size > MOST_FILE_BYTES) {
    const message = 'the playground opens files of up to 64 MiB. The command takes more.';
    throw new GridwrightError('too-large', message, { place: { file: file.name } });
  }
  importText(session, new Uint8Array(await file.arrayBuffer()), file.name);
}

export function download(name: string, type: string, content: string | Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
