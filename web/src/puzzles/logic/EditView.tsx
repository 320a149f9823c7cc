import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Choice } from '../../ui/Button.js';
import { late } from '../../ui/late.js';
import { Workspace } from '../../ui/Workspace.js';
import { useEditing } from './editing.js';
import { Details, Headline } from './Findings.js';
import { type ModeProps, ModeSwitch } from './ModeSwitch.js';

const PANES = {
  result: { label: 'Result', Pane: Details },
  formula: { label: 'Formula', Pane: late(async () => (await import('./panes/Formula.js')).Formula) },
  parts: { label: 'Parts', Pane: late(async () => (await import('./panes/Parts.js')).Parts) },
  grid: { label: 'Grid', Pane: late(async () => (await import('./panes/Grid.js')).Grid) },
};

export function EditView(props: ModeProps): VNode {
  const editing = useEditing(props);
  const { session, frame, circuit, analysis } = editing;
  const [pane, setPane] = useState<keyof typeof PANES>('result');
  const { Pane } = PANES[pane];
  // A grid with labels is a circuit to look at. One with none and a single solution is a puzzle, as is one being played.
  const forced = analysis.forced.value;
  const hasOneSolution = forced?.status === 'solved' && forced.unique;
  const isPuzzle =
    session.state.attempt !== session.state.circuit.pins || (circuit.labels.size === 0 && hasOneSolution);
  return (
    <Workspace
      {...frame}
      isPuzzle={isPuzzle}
      tools={
        <>
          <ModeSwitch session={session} />
          {frame.tools}
        </>
      }
    >
      <Headline analysis={analysis} />
      <Choice label="Pane" look="tabs" options={PANES} value={pane} onChange={setPane} />
      <Pane editing={editing} />
    </Workspace>
  );
}
