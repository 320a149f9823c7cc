import type { BlamedLine } from 'gridwright/logic';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useAnswer, useRequest } from '../../../solver/answer.js';
import { notices } from '../../../state/notices.js';
import { Preference } from '../../../state/preference.js';
import { useStore } from '../../../state/store.js';
import { Button } from '../../../ui/Button.js';
import { Pending, Results, Select, Switch } from '../../../ui/Panel.js';
import { listOf } from '../../../ui/words.js';
import { PATIENCE_MS } from '../analysis.js';
import type { PaneProps } from '../editing.js';
import { compiled } from '../sources.js';
import { FormulaEditor, type Mark, markOf } from './FormulaEditor.js';

const SAMPLE = '# Each line must hold.\ntea | coffee\ntea -> biscuit\n!(tea & coffee)';
const CAPTION = 'This grid is solvable exactly when the formula is. Its labels are the variables.';
/** A formula is checked once the typing pauses for so long. */
const PAUSE_MS = 500;

const EXAMPLE_FILES = import.meta.glob<string>('../../../../../examples/*.formula', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const EXAMPLES = new Map(
  Object.entries(EXAMPLE_FILES).map(([path, text]) => [path.replace(/.*\/|\.formula$/g, ''), text]),
);
const NO_EXAMPLE = '…';

const draft = new Preference('formula');

export function Formula({ editing: { session, analysis } }: PaneProps): VNode {
  const { formula } = session.state;
  const source = useStore(draft).value ?? formula ?? SAMPLE;
  const [fill, setFill] = useState(true);
  const [made, compile] = useRequest('compile', source);
  // A review compiles and solves too. Once that is being done for the grid, it could add only the lines to blame.
  const settled = useSettled(source);
  const isInHand = made.state === 'working' || (made.state === 'done' && analysis.solve.value?.status !== 'unsolvable');
  const review = useAnswer('review', isInHand ? undefined : settled, { timeoutMs: PATIENCE_MS });
  const blamed = review.value?.status === 'unsolvable' ? review.value.lines : undefined;

  useEffect(() => {
    if (!made.value) return;
    const { program, notes } = made.value;
    notices.attempt("The compiled grid can't be opened", () => {
      session.open(compiled(program, source), CAPTION);
      if (notes.length > 0) notices.note(notes.join('\n'));
    });
  }, [made.value]);

  const faulty = made.state === 'failed' ? made : review.state === 'failed' ? review : undefined;
  const marks = useMemo((): Mark[] => blamed?.map(blameOf) ?? markOf(faulty?.error), [faulty?.error, blamed]);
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
        {blamed && <p class="warning">{describeBlame(blamed)}</p>}
      </Results>
      {formula !== undefined && formula !== source && (
        <Button label="Replace the text by this grid's formula" onClick={() => draft.set(formula)} />
      )}
      <p class="quiet">
        Each line must hold. Use <code>! &amp; ^ | -&gt; &lt;-&gt;</code>, <code>name = …</code> and{' '}
        <code>int n in 0..9</code>, or paste DIMACS. Drop a circuit's file on the page to compile it.
      </p>
      <Select
        label="Replace the text by an example"
        options={[NO_EXAMPLE, ...EXAMPLES.keys()]}
        value={[...EXAMPLES.keys()].find((name) => EXAMPLES.get(name) === source) ?? NO_EXAMPLE}
        onChange={(name) => draft.set(EXAMPLES.get(name) ?? source)}
      />
    </section>
  );
}

function describeBlame(lines: readonly BlamedLine[]): string {
  const numbers = listOf(lines.map(({ line }) => String(line)));
  return `No solution: ${lines.length === 1 ? `line ${numbers} cannot hold` : `lines ${numbers} cannot all hold`}.`;
}

function blameOf({ line, loops }: BlamedLine): Mark {
  const rounds = loops ? `, at ${listOf(loops, '; ')}` : '';
  return { line, severity: 'warning', message: `This line is part of the conflict${rounds}.` };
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
