import type { Puzzle } from '../puzzles/puzzle.js';
import { encodeLink } from './link.js';
import { quietly, SaveSlot } from './save.js';
import { Session } from './session.js';

const keyOf = (hash: string): string => `gridwright/shared/${hash}`;

/** The session that a link opened. It is saved under that link, for as long as the tab lives. */
export class Guest<State = unknown> {
  readonly session: Session<State>;
  private readonly slot: SaveSlot<State>;

  constructor(
    public hash: string,
    puzzle: Puzzle<State>,
    state: State,
  ) {
    this.slot = new SaveSlot(puzzle, () => sessionStorage, keyOf(hash));
    this.session = new Session(puzzle, this.slot, { state: () => state });
    let { origin } = this.session;
    this.session.subscribe(() => {
      if (origin !== this.session.origin) this.readdress();
      origin = this.session.origin;
    });
  }

  forget(): void {
    this.slot.vacate();
  }

  /** Once another grid is opened here, the old link would name a puzzle that is no longer on the page. */
  private async readdress(): Promise<void> {
    const { session, slot } = this;
    const { puzzle, origin, state } = session;
    const hash = await encodeLink(puzzle.id, puzzle.pack(state));
    if (origin !== session.origin || location.hash !== this.hash) return;
    // A browser may refuse an address of megabytes.
    quietly(() => history.replaceState(null, '', hash));
    this.hash = location.hash;
    slot.vacate(keyOf(this.hash));
    slot.save(session.state);
  }
}
