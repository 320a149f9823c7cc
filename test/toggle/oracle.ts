// The rules of the toggling grid, stated again without the product's help.

export function play(grid: number[][], moves: readonly number[]): number[][] {
  const invert = (cells: number[][], move: number) =>
    cells.map((line, row) => line.map((cell, col) => (move === row || move === grid.length + col ? 1 - cell : cell)));
  return moves.reduce(invert, grid);
}

export const countZeros = (grid: number[][]) => grid.flat().filter((cell) => cell === 0).length;

/** Tries every set of moves: the fewest zeros, the fewest moves to those, and the shortest moves that leave none. */
export function bruteForce(grid: number[][]): { zeros: number; fewestMoves: number; moves: number[] | null } {
  const height = grid.length;
  const width = grid[0].length;
  const lines = Array.from({ length: height + width }, (_, line) => line);
  let [zeros, fewestMoves] = [Infinity, Infinity];
  let moves: number[] | null = null;
  for (let set = 0; set < 2 ** lines.length; set++) {
    let left = 0;
    for (let row = 0; row < height; row++) {
      for (let col = 0; col < width; col++) left += (grid[row][col] + (set >> row) + (set >> (height + col)) + 1) % 2;
    }
    if (left > zeros) continue;
    const found = lines.filter((line) => (set >> line) % 2 === 1);
    [zeros, fewestMoves] = [left, Math.min(found.length, left < zeros ? Infinity : fewestMoves)];
    if (left > 0) continue;
    if (!moves || found.length < moves.length || (found.length === moves.length && found[0] === 0)) moves = found;
  }
  return { zeros, fewestMoves, moves };
}
