import * as logic from 'gridwright/logic';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useRequest } from '../../solver/answer.js';
import type { Session } from '../../state/session.js';
import { Button } from '../../ui/Button.js';
import { Pending, Section, Select } from '../../ui/Panel.js';
import { randomSeed } from '../seed.js';
import { circuitOf } from './circuit.js';
import { fresh, type LogicState } from './state.js';

const SIZES = ['6x6', '8x8', '10x10', '12x12', '16x16'] as const;
const DIFFICULTIES = ['easy', 'medium', 'hard'] as const;

export function NewPuzzle({ session }: { readonly session: Session<LogicState> }): VNode {
  const [size, setSize] = useState<(typeof SIZES)[number]>('6x6');
  const [difficulty, setDifficulty] = useState<(typeof DIFFICULTIES)[number]>('easy');
  const [made, generate] = useRequest('generate', session.origin);

  useEffect(() => {
    if (!made.value) return;
    const caption = 'This puzzle has exactly one solution. Colour every tile so that each rule holds.';
    session.open(fresh(circuitOf(logic.parse(made.value.grid)), true), caption);
  }, [made.value]);

  const [width, height] = size.split('x').map(Number);
  return (
    <Section title="New puzzle">
      <div class="row">
        <Select label="Size" options={SIZES} value={size} onChange={setSize} />
        <Select label="Difficulty" options={DIFFICULTIES} value={difficulty} onChange={setDifficulty} />
        <Button
          label="Generate"
          icon="dice"
          onClick={() => generate({ width, height, difficulty, unique: true, seed: randomSeed() })}
        />
      </div>
      <Pending answer={made} doing="Generating" />
    </Section>
  );
}
