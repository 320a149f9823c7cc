import type { Puzzle } from '../puzzles/puzzle.js';
import { asFields } from './fields.js';
import { notices } from './notices.js';

const VERSION = 1;
const PAUSE_MS = 300;

/** A place in the browser's storage that keeps one state: `{ "version": 1, "state": FIELDS }`. */
export class SaveSlot<State> {
  private pending?: { readonly state: State; readonly timer: ReturnType<typeof setTimeout> };
  private failing = false;

  /** `storage` is a function because merely naming `localStorage` throws where the browser forbids it. */
  constructor(
    private readonly puzzle: Puzzle<State>,
    private readonly storage: () => Storage,
    private readonly key: string,
  ) {
    addEventListener('pagehide', () => this.flush());
    document.addEventListener('visibilitychange', () => this.flush());
  }

  load(): State | undefined {
    const text = quietly(() => this.storage().getItem(this.key));
    if (!text) return undefined;
    try {
      const { version, state } = asFields(JSON.parse(text), 'save');
      if (version !== VERSION) throw new Error('it was made by another version of Gridwright');
      return this.puzzle.unpack(asFields(state, 'state'));
    } catch (error) {
      // The next edit will overwrite the slot, so what it held is set aside first.
      const aside = `${this.key}/unreadable`;
      quietly(() => this.storage().setItem(aside, text));
      notices.error(`Your saved work can't be read, and is kept in the browser's storage as "${aside}"`, error);
      return undefined;
    }
  }

  /** Writes once the edits pause, or the page is left. */
  save(state: State): void {
    clearTimeout(this.pending?.timer);
    this.pending = { state, timer: setTimeout(() => this.flush(), PAUSE_MS) };
  }

  private flush(): void {
    if (!this.pending) return;
    const text = JSON.stringify({ version: VERSION, state: this.puzzle.pack(this.pending.state) });
    this.pending = undefined;
    try {
      this.storage().setItem(this.key, text);
      this.failing = false;
    } catch {
      if (!this.failing)
        notices.error('Autosave is off', 'the browser has no room for this grid. Export it to keep it.');
      this.failing = true;
    }
  }
}

/** For uses of storage that the page can do without. */
export function quietly<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
