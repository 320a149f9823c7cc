import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useRequest } from '../../solver/answer.js';
import { notices } from '../../state/notices.js';
import { quietly } from '../../state/save.js';
import type { Session } from '../../state/session.js';
import { Button } from '../../ui/Button.js';
import { Pending, Section, Switch } from '../../ui/Panel.js';
import { circuitOf } from './circuit.js';
import { fresh, type LogicState } from './state.js';

const DRAFT = 'gridwright/formula';
const SAMPLE = '# Each line must hold.\ntea | coffee\ntea -> biscuit\n!(tea & coffee)';

export function Formula({ session }: { readonly session: Session<LogicState> }): VNode {
  const [source, setSource] = useState(() => quietly(() => localStorage.getItem(DRAFT)) ?? SAMPLE);
  const [fill, setFill] = useState(true);
  const [compiled, compile] = useRequest('compile', source);

  useEffect(() => {
    if (!compiled.value) return;
    const { program, notes } = compiled.value;
    notices.attempt("The compiled grid can't be opened", () => {
      session.open(
        fresh(circuitOf(program)),
        'This grid is solvable exactly when the formula is. Its labels are the variables.',
      );
      if (notes.length > 0) notices.note(notes.join('\n'));
    });
  }, [compiled.value]);

  const type = (text: string): void => {
    setSource(text);
    quietly(() => localStorage.setItem(DRAFT, text));
  };
  return (
    <Section title="Formula">
      <textarea
        aria-label="Formula"
        rows={5}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={source}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <p class="quiet">
        Use <code>! &amp; ^ | -&gt; &lt;-&gt;</code> and <code>name = …</code>, or paste DIMACS.
      </p>
      <div class="row">
        <Button label="Compile" onClick={() => compile({ source, fill })} />
        <Switch label="Tie down spare tiles" checked={fill} onChange={setFill} />
      </div>
      <Pending answer={compiled} doing="Compiling" />
    </Section>
  );
}
