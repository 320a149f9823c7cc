import crossing from '../../../../examples/crossing.grid?raw';
import factor from '../../../../examples/factor.grid?raw';
import forcing from '../../../../examples/forcing.grid?raw';
import fullAdder from '../../../../examples/full-adder.grid?raw';
import map from '../../../../examples/map.grid?raw';
import oddLoop from '../../../../examples/odd-loop.grid?raw';
import pigeonhole from '../../../../examples/pigeonhole.grid?raw';
import type { Example } from '../puzzle.js';
import { type LogicState, unpack } from './state.js';

const HALF_ADDER = `
# @a 0 0
# @b 2 0
# @carry 3 2
# @sum 3 6
.>>>>>>
A>3>&<O
.>>>>>>
D>>>D>>`;

const PUZZLE = `
D<D&AE
&O3.&E
.U>UTL
O3RLLU
A..O>W
WR>WTO`;

function example(name: string, caption: string, program: string, more: object = {}): Example<LogicState> {
  return { name, caption, state: () => unpack({ program, ...more }) };
}

export const EXAMPLES: readonly Example<LogicState>[] = [
  example(
    'Half adder',
    'A half adder, in which blue is true. Try pinning b. New to this? Start with the Lessons.',
    HALF_ADDER,
    {
      pins: ['B??????', '???????', '???????', '???????'],
    },
  ),
  example(
    'A puzzle to play',
    'There is one way to colour this grid. Start at a gate that reads its own negation.',
    PUZZLE,
    {
      playing: true,
    },
  ),
  example(
    'Forcing gadgets',
    'A gate that reads its own negation forces its other input: an or to blue, an and to red.',
    forcing,
  ),
  example(
    'Wire crossing',
    'A jump reads the tile two away, so one wire can cross another without touching it.',
    crossing,
  ),
  example('Odd loop', 'A loop with three nots must differ from itself. Turn one into a copy to mend it.', oddLoop),
  example('Full adder', 'Pin a, b and c to add them, or pin sum and carry to run the circuit backwards.', fullAdder),
  example('Pigeonhole', 'Three pigeons do not fit in two holes. Follow the steps of the argument.', pigeonhole),
  example('Factor 143', 'A multiplier forced to give 143. The numbers a and b are its factors.', factor),
  example('Map colouring', 'Each solution is one of the 6 ways to colour mainland Australia with three colours.', map),
  example(
    'Blank grid',
    'An empty torus. Drag to draw a wire, or pick an entity from the palette.',
    '..........\n'.repeat(7),
  ),
];
