import type { VNode } from 'preact';
import type { AnswerTo } from '../../../solver/answer.js';
import { Button } from '../../../ui/Button.js';
import { Results } from '../../../ui/Panel.js';
import type { PaneProps } from '../editing.js';

export function Counterexample({
  editing,
  comparison,
}: PaneProps & { readonly comparison: AnswerTo<'compare'> }): VNode {
  const found = comparison.shown?.value.counterexample;
  return (
    <>
      <Results awaited={[comparison]}>{found && <p class="warning lines">{found.text}</p>}</Results>
      {found && <Button label="Show it on the grid" icon="pin" onClick={() => editing.editor.pinOnly(found.pins)} />}
    </>
  );
}
