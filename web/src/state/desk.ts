import type { Puzzle } from '../puzzles/puzzle.js';
import { decodePayload, parseAddress } from './link.js';
import { notices } from './notices.js';
import { quietly, SaveSlot } from './save.js';
import { Session } from './session.js';
import { Store } from './store.js';

const LAST_PUZZLE = 'gridwright/last';

/**
 * Which session is open. The user has one of their own for each puzzle. A link opens a guest session beside it, saved
 * only for as long as the tab lives, so that following a link never touches their work.
 */
export class Desk extends Store {
  private readonly sessions = new Map<Puzzle, Session>();
  private puzzle: Puzzle;
  private guest?: Session;
  private visits = 0;

  constructor(readonly puzzles: readonly Puzzle[]) {
    super();
    this.puzzle = this.find(quietly(() => localStorage.getItem(LAST_PUZZLE))) ?? puzzles[0];
  }

  get session(): Session {
    return this.guest ?? this.own;
  }

  get isGuest(): boolean {
    return this.guest !== undefined;
  }

  /** Shows what the fragment of an address names. */
  async visit(hash: string): Promise<void> {
    const visit = ++this.visits;
    notices.dismiss();
    const { puzzle: id, payload } = parseAddress(hash);
    const puzzle = this.find(id);
    let guest: Session | undefined;
    if (payload !== undefined) {
      await notices.attempt("This link can't be opened, and your own work is untouched", async () => {
        if (!puzzle) throw new Error('it names no puzzle that this page knows');
        const state = puzzle.unpack(await decodePayload(payload));
        const slot = new SaveSlot(puzzle, () => sessionStorage, `gridwright/shared/${hash}`);
        guest = new Session(puzzle, slot, { state: () => state });
      });
    }
    if (visit !== this.visits) return;
    this.puzzle = puzzle ?? this.puzzle;
    this.guest = guest;
    quietly(() => localStorage.setItem(LAST_PUZZLE, this.puzzle.id));
    this.changed();
  }

  /** Makes the guest's state the user's own, as a step that can be undone. */
  adoptGuest(): void {
    this.own.open(this.session.state);
    location.hash = this.puzzle.id;
  }

  private get own(): Session {
    const { puzzle } = this;
    let session = this.sessions.get(puzzle);
    if (!session) {
      const slot = new SaveSlot(puzzle, () => localStorage, `gridwright/${puzzle.id}`);
      session = new Session(puzzle, slot, puzzle.examples[0]);
      this.sessions.set(puzzle, session);
    }
    return session;
  }

  private find(id: unknown): Puzzle | undefined {
    return this.puzzles.find((puzzle) => puzzle.id === id);
  }
}
