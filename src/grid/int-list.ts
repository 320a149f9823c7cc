/** A list of 32-bit integers in a flat array that grows. Setting `length` lower drops the end. */
export class IntList {
  /** Valid up to `length`, and replaced when the list grows. */
  items: Int32Array = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = item;
  }

  pop(): number {
    return this.items[--this.length];
  }

  /** The items, without a copy. */
  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.length);
    larger.set(this.items);
    this.items = larger;
  }
}
