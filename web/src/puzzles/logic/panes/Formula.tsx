import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useAnswer, useRequest } from '../../../solver/answer.js';
import { notices } from '../../../state/notices.js';
import { Preference } from '../../../state/preference.js';
import { useStore } from '../../../state/store.js';
import { Button } from '../../../ui/Button.js';
import { Pending, Results, Switch } from '../../../ui/Panel.js';
import type { PaneProps } from '../editing.js';
import { compiled } from '../sources.js';
import { FormulaEditor, type Mark, markOf } from './FormulaEditor.js';

const SAMPLE = '# Each line must hold.\ntea | coffee\ntea -> biscuit\n!(tea & coffee)';
const CAPTION = 'This grid is solvable exactly when the formula is. Its labels are the variables.';
/** A formula is checked once the typing pauses for so long. */
const PAUSE_MS = 500;

const draft = new Preference('formula');

export function Formula({ editing: { session } }: PaneProps): VNode {
  const { formula } = session.state;
  const source = useStore(draft).value ?? formula ?? SAMPLE;
  const [fill, setFill] = useState(true);
  const [made, compile] = useRequest('compile', source);
  const review = useAnswer('review', useSettled(source));

  useEffect(() => {
    if (!made.value) return;
    const { program, notes } = made.value;
    notices.attempt("The compiled grid can't be opened", () => {
      session.open(compiled(program, source), CAPTION);
      if (notes.length > 0) notices.note(notes.join('\n'));
    });
  }, [made.value]);

  const faulty = made.state === 'failed' ? made : review.state === 'failed' ? review : undefined;
  const marks = useMemo((): Mark[] => markOf(faulty?.error), [faulty?.error]);
  return (
    <section class="section">
      <div class="row">
        <Button label="Compile" look="primary" onClick={() => compile({ source, fill })} />
        <Switch label="Tie down spare tiles" checked={fill} onChange={setFill} />
      </div>
      <FormulaEditor
        text={source}
        marks={marks}
        onChange={(text) => draft.set(text)}
        onSubmit={() => compile({ source, fill })}
      />
      <Results awaited={[made]}>
        <Pending answer={faulty ?? made} doing="Compiling" />
      </Results>
      {formula !== undefined && formula !== source && (
        <Button label="Edit this grid's formula" onClick={() => draft.set(formula)} />
      )}
      <p class="quiet">
        Use <code>! &amp; ^ | -&gt; &lt;-&gt;</code> and <code>name = …</code>, or paste DIMACS.
      </p>
    </section>
  );
}

/** The text, once it has stopped changing. */
function useSettled(text: string): string | undefined {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled === text ? text : undefined;
}
