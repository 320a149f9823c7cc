import fullAdder from '../../../examples/gadgets/full-adder.grid?raw';
import halfAdder from '../../../examples/gadgets/half-adder.grid?raw';
import nand from '../../../examples/gadgets/nand.grid?raw';
import not from '../../../examples/gadgets/not.grid?raw';
import xor from '../../../examples/gadgets/xor.grid?raw';

interface Level {
  /** Its name in addresses and saves, which must never change. */
  readonly id: string;
  readonly title: string;
  /** What to do, in a line above the board. */
  readonly task: string;
  /** The idea that it teaches. */
  readonly text: string;
  /** The grid that it starts from, with its labels. */
  readonly program: string;
}

/** It is passed by colouring every tile. There is one way to. */
export interface ColoringLevel extends Level {
  readonly pins?: readonly string[];
}

/** It is passed by any grid that is equivalent to the goal, over the labels that it starts with. */
export interface BuildingLevel extends Level {
  readonly goal: string;
  /** The smallest such grid that is known. */
  readonly smallest: string;
}

export type AnyLevel = ColoringLevel | BuildingLevel;

function grid(labels: Readonly<Record<string, readonly [row: number, col: number]>>, ...rows: string[]): string {
  return [...Object.entries(labels).map(([name, [row, col]]) => `# @${name} ${row} ${col}`), ...rows].join('\n');
}

function blank(width: number, height: number): string[] {
  return Array<string>(height).fill('.'.repeat(width));
}

export const LEVELS: readonly AnyLevel[] = [
  {
    id: 'wire',
    title: 'One wire',
    task: 'Colour every tile. A click gives blue, a second one red, and a drag paints.',
    text: `Every tile is red or blue. An arrow copies the colour of the tile at its tail, so a row of them is a wire.
      The tile with a ring is given.`,
    program: grid({}, '.>>>', '<<<v'),
    pins: ['B???', '????'],
  },
  {
    id: 'not',
    title: 'Not',
    task: 'Follow the wire, and change colour at each bar.',
    text: `A bar is a not: it has the opposite colour of the tile that its stem touches. Point at any tile, or hold a
      finger on it, to read its rule.`,
    program: grid({}, '.>3>>', '<E<<W'),
    pins: ['B????', '?????'],
  },
  {
    id: 'wrap',
    title: 'Off the edge',
    task: 'Follow the wires out at one edge and in at the other.',
    text: `The grid wraps both ways: left of the first column lies the last, and below the last row lies the first. The
      faint tiles around it show what is there.`,
    program: grid({}, '>3.>', '^^^^', '^T^T'),
    pins: ['??B?', '????', '????'],
  },
  {
    id: 'jump',
    title: 'Jumps',
    task: 'Carry blue across the red wire.',
    text: 'A double arrow is a jump. It copies the tile two behind it, and ignores the one between. So wires can cross.',
    program: grid({}, '^.>>', '.vR>', 'vv>v'),
    pins: ['?R??', 'B???', '????'],
  },
  {
    id: 'gates',
    title: 'And, or',
    task: 'Colour each gate from the two tiles that it touches.',
    text: `Think of blue as true. The square is an and: blue exactly when both its tiles are. The circle is an or: blue
      when at least one is.`,
    program: grid({}, '.&.&.', 'AvOvO', '.|.|.'),
    pins: ['B?B?R', '?????', 'R?B?R'],
  },
  {
    id: 'backwards',
    title: 'Backwards',
    task: 'Here the gates are given. Work out what they must be reading.',
    text: `A rule has no direction: it only has to hold. If an and is blue, so are both its tiles. That is how a grid
      can run a circuit backwards, and solve a problem.`,
    program: grid({}, '.&.3|.', '<W>>3v'),
    pins: ['?B??B?', '??????'],
  },
  {
    id: 'forcing',
    title: 'Forcing a colour',
    task: 'Nothing is given. Suppose that the top gate is red, and see what goes wrong.',
    text: `A gate that reads its own opposite has no choice. Were this or red, the not beside it would be blue, and
      would make it blue. So it is blue, and only its other tile can make it so. An and forces red likewise.`,
    program: grid({}, '.|3', '.&3', 'AWO'),
  },
  {
    id: 'draw',
    title: 'Your first circuit',
    task: 'Drag a wire from “a” to “out”. Then pick a not from the palette, and put it on the wire.',
    text: `Now you build, and the page colours. A label names a tile, and 1 means blue. Make “out” the opposite of
      “a”, whichever colour that has. The not's stem must touch the tile before it.`,
    program: grid({ a: [1, 0], out: [1, 4] }, ...blank(5, 3)),
    goal: 'out = !a',
    smallest: not,
  },
  {
    id: 'odd-loop',
    title: 'An odd loop',
    task: 'Turn one not into a copy, so that there is a solution and “a” still differs from “b”.',
    text: `Round a loop with an odd number of nots, a tile would have to differ from itself. So this grid has no
      solution. With an even number it has two.`,
    program: grid({ a: [0, 0], b: [0, 2] }, '^3>3', '<<Ev'),
    goal: 'a ^ b',
    smallest: grid({ a: [0, 0], b: [0, 1] }, '.3'),
  },
  {
    id: 'nand',
    title: 'Not both',
    task: 'Make “out” red exactly when “a” and “b” are both blue.',
    text: `A gate goes between the two tiles that it reads, and a wire can leave by either of its other sides. Once it
      works, try for a smaller grid: the Label tool moves the labels.`,
    program: grid({ a: [0, 0], b: [2, 0], out: [1, 3] }, ...blank(4, 3)),
    goal: 'out = !(a & b)',
    smallest: nand,
  },
  {
    id: 'xor',
    title: 'Xor',
    task: 'Make “out” blue exactly when “a” and “b” differ.',
    text: `One or the other, but not both: that is an or, a not-both, and an and to join the two. Run the inputs along
      as two wires, and build between them.`,
    program: grid({ a: [0, 0], b: [2, 0], out: [3, 3] }, ...blank(7, 5)),
    goal: 'out = a ^ b',
    smallest: xor,
  },
  {
    id: 'half-adder',
    title: 'Half adder',
    task: 'Add “a” and “b”: “sum” is blue when just one is, and “carry” when both are.',
    text: `The sum is an xor, and the carry is an and that the xor already has inside it. A wire that you drag straight
      across another jumps it.`,
    program: grid({ a: [0, 0], b: [2, 0], sum: [4, 4], carry: [4, 0] }, ...blank(8, 6)),
    goal: 'sum = a ^ b\ncarry = a & b',
    smallest: halfAdder,
  },
  {
    id: 'full-adder',
    title: 'Full adder',
    task: 'Add the inputs: “sum” is blue when one or three are, and “carry” when two or three are.',
    text: `Add “a” and “b” with a half adder, and add “c” to their sum with another. The carry is blue if either
      carries. The Select tool copies a block.`,
    program: grid({ a: [0, 0], b: [2, 0], c: [6, 0], sum: [8, 9], carry: [8, 4] }, ...blank(11, 9)),
    goal: 'sum = a ^ b ^ c\ncarry = a & b | c & (a ^ b)',
    smallest: fullAdder,
  },
];
