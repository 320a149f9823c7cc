import type { VNode } from 'preact';
import { useAnswer } from '../../../solver/answer.js';
import { Button } from '../../../ui/Button.js';
import { Pending, Results, Section, SizeForm } from '../../../ui/Panel.js';
import { PATIENCE_MS, useQuestion } from '../analysis.js';
import { blank, hasColors } from '../circuit.js';
import type { PaneProps } from '../editing.js';
import { Golf } from './Golf.js';

export function Grid({ editing, hidden }: PaneProps): VNode {
  const { editor, circuit, program } = editing;
  return (
    <>
      <Section title="Size">
        <SizeForm size={program} onResize={(size) => editor.resize(size)} />
        <div class="row">
          <Button label="Empty the grid" icon="erase" onClick={() => editor.commit(blank(program))} />
          <Button
            label="Remove pins"
            icon="pin"
            disabled={!hasColors(circuit.pins)}
            onClick={() => editor.commit({ ...circuit, pins: blank(program).pins })}
          />
        </div>
      </Section>
      <Golf editing={editing} />
      {!hidden && <Grade editing={editing} />}
    </>
  );
}

function Grade({ editing: { program, circuit, viewport, pointAt } }: PaneProps): VNode {
  const answer = useAnswer('grade', useQuestion(program, circuit.pins), { size: program, timeoutMs: PATIENCE_MS });
  const grade = answer.shown?.value;
  const differences = answer.value?.differences;
  const suppositions = Object.entries(grade?.suppositions ?? {}).filter(([, count]) => count > 0);
  return (
    <Section title="As a puzzle">
      <Results awaited={[answer]}>
        <Pending answer={answer} doing="Grading" />
        {grade && (
          <p>
            It is <strong>{grade.difficulty}</strong>, and takes{' '}
            {suppositions.length === 0
              ? 'no suppositions'
              : `these suppositions: ${suppositions.map(([level, count]) => `${count} ${level}`).join(', ')}`}
            . {grade.message}
          </p>
        )}
      </Results>
      {differences && (
        <Button
          label="Show where two differ"
          onClick={() => {
            pointAt(differences);
            viewport.goTo(differences[0]);
          }}
        />
      )}
    </Section>
  );
}
