import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Sink, writeAll } from './output.js';
import { fileError, onInterrupt } from './system.js';

/** Such a name stands for what the shell has opened, even where that is a file. */
const OPEN_DESCRIPTOR = /^\/(dev\/std(out|err)|(dev|proc\/\w+)\/fd\/\d+)$/;

/** Opens an output file. It fails now, rather than after a long search, if the file can't be written. */
export function openFileSink(path: string): Sink {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && (!existing.isFile() || OPEN_DESCRIPTOR.test(path))) return deviceSink(path);
    const target = existing ? realpathSync(path) : path;
    accessSync(dirname(target), constants.W_OK);
    if (existing) accessSync(target, constants.W_OK);
    return new WholeFileSink(path, target, existing);
  } catch (error) {
    throw fileError(path, 'write', error);
  }
}

/** A device or a named pipe can't be replaced, only written to. */
function deviceSink(path: string): Sink {
  const descriptor = openSync(path, 'a');
  return { isTerminal: false, write: (bytes) => writeAll(descriptor, bytes, path), close: () => closeSync(descriptor) };
}

/** Writes a draft beside the target and renames it at the end, so the target is either whole or as it was. */
class WholeFileSink implements Sink {
  readonly isTerminal = false;
  private readonly draftPath: string;
  private draft?: number;
  private release?: () => void;

  constructor(
    private readonly name: string,
    private readonly target: string,
    private readonly existing: Stats | undefined,
  ) {
    this.draftPath = join(dirname(target), `.${basename(target).slice(0, 64)}.${process.pid}-${Date.now()}.part`);
  }

  write(bytes: Uint8Array): void {
    writeAll(this.openDraft(), bytes, this.name);
  }

  close(keep: boolean): void {
    try {
      if (keep) fsyncSync(this.openDraft());
      if (this.draft !== undefined) closeSync(this.draft);
      if (keep) renameSync(this.draftPath, this.target);
    } catch (error) {
      throw fileError(this.name, 'write', error);
    } finally {
      this.removeDraft();
      this.release?.();
    }
  }

  private openDraft(): number {
    if (this.draft !== undefined) return this.draft;
    try {
      this.release ??= onInterrupt(() => this.removeDraft());
      this.draft = openSync(this.draftPath, 'wx');
      if (this.existing) fchmodSync(this.draft, this.existing.mode);
      return this.draft;
    } catch (error) {
      throw fileError(this.name, 'write', error);
    }
  }

  private removeDraft(): void {
    if (this.draft !== undefined) rmSync(this.draftPath, { force: true });
  }
}
