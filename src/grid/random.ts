/** Scrambles 32 bits so that each bit of the input affects all bits of the output. */
function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * Seeded randomness: the sfc32 generator, in integer arithmetic alone so that every platform draws the same numbers.
 * The seed is hashed as text, which makes 7 and '7' the same seed, and 7 and 8 unrelated ones.
 */
export class Random {
  private readonly state = Int32Array.of(1, 2, 3, 1);

  constructor(seed: number | string) {
    const text = String(seed);
    for (let at = 0; at < text.length; at++) {
      for (let word = 0; word < 3; word++) this.state[word] = scramble(this.state[word] + text.charCodeAt(at));
      this.bits();
    }
    for (let round = 0; round < 12; round++) this.bits();
  }

  /** 32 random bits, unsigned. */
  bits(): number {
    const state = this.state;
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return this.bits() / 2 ** 32;
  }

  /** A whole number from 0 to `bound - 1`, each exactly as likely. `bound` is at most 2^32. */
  below(bound: number): number {
    const accepted = 2 ** 32 - (2 ** 32 % bound);
    let bits = this.bits();
    while (bits >= accepted) bits = this.bits();
    return bits % bound;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  shuffle<Item>(items: { [index: number]: Item; readonly length: number }): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
  }
}
