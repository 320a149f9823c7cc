import { fstatSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { STDIN_PATH } from './input.js';
import { STDIN } from './system.js';

/** Whether writing to `output` would replace one of the files that `paths` name, under any name. */
export function replacesAny(output: string | undefined, paths: readonly (string | undefined)[]): boolean {
  const target = output === undefined || output === STDIN_PATH ? undefined : identityOf(output);
  return target !== undefined && paths.some((path) => path !== undefined && identityOf(path) === target);
}

/** A file that is still to be made goes by its folder and name. A device is never replaced, and has no identity. */
function identityOf(path: string): string | undefined {
  try {
    const file = path === STDIN_PATH ? fstatSync(STDIN) : statSync(path, { throwIfNoEntry: false });
    if (file) return file.isFile() ? `${file.dev}:${file.ino}` : undefined;
    const folder = statSync(dirname(path));
    return `${folder.dev}:${folder.ino}/${basename(path)}`;
  } catch {
    return undefined;
  }
}
