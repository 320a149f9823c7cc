/** A small seeded generator for tests, apart from the product's. `below(n)` draws from 0 to n - 1. */
export function seeded(seed: number) {
  let state = seed;
  return function below(bound: number): number {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return Math.floor((((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32) * bound);
  };
}

export function tabulate<Cell>(width: number, height: number, cell: (row: number, col: number) => Cell): Cell[][] {
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, col) => cell(row, col)));
}
