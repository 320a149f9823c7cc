import type { Grid } from './grid.js';

/**
 * A set of grids of one size, which keeps a 64-bit hash of each and not the grid. A grid that was added is always
 * known again. Among a million, the chance that a new one is taken for known is below one in ten million.
 */
export class GridSet {
  size = 0;
  /** Two words a slot, with linear probing. The first word of a taken slot is never 0. */
  private slots = new Int32Array(64);

  /** Tells whether the grid is new. */
  add({ cells }: Grid): boolean {
    let high = 1;
    let low = 2;
    for (let index = 0; index < cells.length; index++) {
      // Each round can be undone, so grids that differ in one cell never meet. The factors are MurmurHash3's.
      high = Math.imul(high ^ cells[index], 0x85ebca6b);
      low = Math.imul(low + (high ^ (high >>> 15)), 0xc2b2ae35);
      high ^= low >>> 13;
      low ^= high >>> 16;
    }
    if (!this.insert(high || 1, low)) return false;
    if (4 * ++this.size > this.slots.length) this.grow();
    return true;
  }

  private insert(high: number, low: number): boolean {
    const { slots } = this;
    const mask = slots.length - 2;
    let at = low & mask;
    for (; slots[at] !== 0; at = (at + 2) & mask) if (slots[at] === high && slots[at + 1] === low) return false;
    slots[at] = high;
    slots[at + 1] = low;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.insert(old[at], old[at + 1]);
  }
}
