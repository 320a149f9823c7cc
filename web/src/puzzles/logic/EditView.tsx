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
  table: { label: 'Table', Pane: late(async () => (await import('./panes/Table.js')).Table) },
  formula: { label: 'Formula', Pane: late(async () => (await import('./panes/Formula.js')).Formula) },
  parts: { label: 'Parts', Pane: late(async () => (await import('./panes/Parts.js')).Parts) },
  grid: { label: 'Grid', Pane: late(async () => (await import('./panes/Grid.js')).Grid) },
};

export function EditView(props: ModeProps): VNode {
  const editing = useEditing(props);
  const { session, frame, circuit, analysis } = editing;
  const [pane, setPane] = useState<keyof typeof PANES>('result');
  // A pane stays once it has been opened, so that a look at another ends no search, and the formula keeps its history.
  const opened = useState(() => new Set<keyof typeof PANES>())[0].add(pane);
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
      {[...opened].map((name) => {
        const { Pane } = PANES[name];
        return (
          <div key={name} hidden={name !== pane}>
            <Pane editing={editing} hidden={name !== pane} />
          </div>
        );
      })}
    </Workspace>
  );
}
