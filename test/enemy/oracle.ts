// The rules of closest enemy, stated again as a breadth-first search.

export const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

export function find(board: number[][], value: number) {
  return board.flatMap((cells, row) => cells.flatMap((cell, col) => (cell === value ? [{ row, col }] : [])));
}

/** The tile that a step leads to, or undefined off the board. */
export function step(board: number[][], tile, direction, wrap: boolean) {
  const [height, width] = [board.length, board[0].length];
  const [row, col] = [tile.row + STEPS[direction][0], tile.col + STEPS[direction][1]];
  if (wrap) return { row: (row + height) % height, col: (col + width) % width };
  return board[row]?.[col] === undefined ? undefined : { row, col };
}

/** The steps to each cell from the nearest cell that holds `value`. */
export function flood(board: number[][], value: number, wrap: boolean): (number | null)[][] {
  const distances = board.map((cells) => cells.map((cell) => (cell === value ? 0 : null)));
  const queue = find(board, value);
  for (const tile of queue) {
    for (const direction of Object.keys(STEPS)) {
      const next = step(board, tile, direction, wrap);
      if (!next || distances[next.row][next.col] !== null) continue;
      distances[next.row][next.col] = distances[tile.row][tile.col] + 1;
      queue.push(next);
    }
  }
  return distances;
}

export function nearest(board: number[][], wrap: boolean) {
  const distances = flood(board, 1, wrap);
  const enemies = find(board, 2).map((enemy) => ({ distance: distances[enemy.row][enemy.col], enemy }));
  return enemies.sort((a, b) => a.distance - b.distance)[0] ?? { distance: 0, enemy: null };
}
