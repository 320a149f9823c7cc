// The rules of Grid logic, stated again without the library's table, so that a wrong table can't agree with itself.

export const ALL_SYMBOLS = '.^v<>UDLRTWE3A&O|';

/** The colour that the symbol at (row, col) must have, or undefined for an empty tile. */
function required(rows, blue, row, col) {
  const [height, width] = [rows.length, rows[0].length];
  const at = (down, right) => blue((row + down + 2 * height) % height, (col + right + 2 * width) % width);
  switch (rows[row][col]) {
    case '^':
      return at(1, 0);
    case 'v':
      return at(-1, 0);
    case '<':
      return at(0, 1);
    case '>':
      return at(0, -1);
    case 'U':
      return at(2, 0);
    case 'D':
      return at(-2, 0);
    case 'L':
      return at(0, 2);
    case 'R':
      return at(0, -2);
    case 'T':
      return !at(1, 0);
    case 'W':
      return !at(-1, 0);
    case 'E':
      return !at(0, 1);
    case '3':
      return !at(0, -1);
    case 'A':
      return at(-1, 0) && at(1, 0);
    case '&':
      return at(0, -1) && at(0, 1);
    case 'O':
      return at(-1, 0) || at(1, 0);
    case '|':
      return at(0, -1) || at(0, 1);
    default:
      return undefined;
  }
}

function holds(rows, blue, row, col) {
  return required(rows, blue, row, col) !== !blue(row, col);
}

/** The tiles whose rule a complete colouring breaks. */
export function brokenTiles(rows, colors) {
  const blue = (row, col) => colors[row][col] === 'B';
  return rows.flatMap((line, row) =>
    [...line].flatMap((_, col) => (holds(rows, blue, row, col) ? [] : [{ row, col }])),
  );
}

export function isSolution(rows, colors) {
  const fits =
    colors.length === rows.length && colors.every((line) => line.length === rows[0].length && /^[RB]+$/.test(line));
  return fits && brokenTiles(rows, colors).length === 0;
}

/** Every solution that agrees with `given`, by trying both colours on each tile in reading order. For small grids. */
export function allSolutions(rows, given?, limit = Infinity) {
  const width = rows[0].length;
  const size = width * rows.length;
  const colors = new Array(size).fill('R');
  const blue = (row, col) => colors[row * width + col] === 'B';
  // Each rule is tested as soon as the last tile that it looks at has a colour.
  const dueAt = Array.from({ length: size }, () => []);
  for (let tile = 0; tile < size; tile++) {
    const place = [Math.floor(tile / width), tile % width];
    let last = tile;
    for (const answer of [true, false]) {
      required(
        rows,
        (row, col) => {
          last = Math.max(last, row * width + col);
          return answer;
        },
        ...place,
      );
    }
    dueAt[last].push(place);
  }
  const solutions = [];
  const colorFrom = (tile) => {
    if (tile === size) solutions.push(rows.map((_, row) => colors.slice(row * width, (row + 1) * width).join('')));
    for (const color of tile < size ? 'RB' : '') {
      if (solutions.length >= limit || ![color, '?'].includes(given?.[Math.floor(tile / width)][tile % width] ?? '?'))
        continue;
      colors[tile] = color;
      if (dueAt[tile].every((place) => holds(rows, blue, ...place))) colorFrom(tile + 1);
    }
  };
  colorFrom(0);
  return solutions;
}

export function isSolvable(rows, given?) {
  return allSolutions(rows, given, 1).length > 0;
}

/** The colours that all the solutions share, with `?` elsewhere. */
export function sharedColors(solutions) {
  return solutions[0].map((line, row) =>
    [...line].map((color, col) => (solutions.every((other) => other[row][col] === color) ? color : '?')).join(''),
  );
}

/** A random program that `colors` solves. `pick` draws one symbol from a string of them. */
export function programFor(colors, pick, symbols = ALL_SYMBOLS) {
  const rows = colors.map((line) => [...line]);
  const blue = (row, col) => colors[row][col] === 'B';
  for (const [row, line] of rows.entries()) {
    for (const col of line.keys()) {
      const fitting = [...symbols].filter((symbol) => {
        line[col] = symbol;
        return holds(rows, blue, row, col);
      });
      line[col] = pick(fitting.join('') || '.');
    }
  }
  return rows.map((line) => line.join(''));
}
