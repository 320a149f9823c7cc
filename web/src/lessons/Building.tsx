import * as logic from 'gridwright/logic';
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { useEditing } from '../puzzles/logic/editing.js';
import { Findings } from '../puzzles/logic/Findings.js';
import { LabelButtons } from '../puzzles/logic/LabelButtons.js';
import type { ModeProps } from '../puzzles/logic/ModeSwitch.js';
import { Counterexample } from '../puzzles/logic/panes/Counterexample.js';
import { useAnswer } from '../solver/answer.js';
import { useStore } from '../state/store.js';
import { Finish, Pending, Results, Section, SizeForm, Stats, Verdict } from '../ui/Panel.js';
import { Workspace } from '../ui/Workspace.js';
import { listOf } from '../ui/words.js';
import { Guide } from './Guide.js';
import type { BuildingLevel } from './levels.js';
import { progress } from './progress.js';

export function Building({ level, ...props }: ModeProps & { readonly level: BuildingLevel }): VNode {
  const editing = useEditing(props);
  const { editor, program, frame, analysis } = editing;
  const [over, least] = useMemo(
    () => [[...logic.parse(level.program).labels.keys()], logic.parse(level.smallest).cells.length],
    [level],
  );
  const missing = over.filter((name) => !program.labels.has(name));
  const question = useMemo(() => (missing.length > 0 ? undefined : { program, goal: level.goal, over }), [program]);
  const judgement = useAnswer('compare', question, { size: program });

  const area = program.cells.length;
  const isRight = judgement.shown?.value.status === 'equivalent';
  const passed = judgement.value?.status === 'equivalent' && !editor.floating;
  useEffect(() => {
    if (passed) progress.pass(level.id, area);
  }, [passed, area]);

  const praise = area > least ? 'It works!' : area < least ? 'Smaller than any known!' : 'As small as any known!';
  return (
    <Workspace
      {...frame}
      tip={editor.tool === 'select' || editor.tool === 'label' ? frame.tip : level.task}
      overlay={frame.overlay ?? (isRight && <Finish>{praise}</Finish>)}
    >
      <Guide level={level} session={props.session} passed={isRight}>
        <Results awaited={[judgement]}>
          <Pending answer={judgement} doing="Checking" />
          {(judgement.shown || missing.length > 0) && (
            <Verdict tone={isRight ? 'good' : 'plain'}>{isRight ? 'It works' : 'Not yet'}</Verdict>
          )}
        </Results>
      </Guide>
      <Section title="Area, in tiles">
        <Stats items={{ Now: area, 'Your best': useStore(progress).areaOf(level.id), 'Smallest known': least }} />
        <SizeForm size={program} onResize={(size) => editor.resize(size)} />
      </Section>
      <LabelButtons editing={editing} />
      {analysis.found.conflict ? (
        <Findings editing={editing} />
      ) : (
        <section class="section">
          {missing.length > 0 && <p class="warning">Put back with the Label tool, or with Undo: {listOf(missing)}.</p>}
          <Counterexample editing={editing} comparison={judgement} />
        </section>
      )}
    </Workspace>
  );
}
