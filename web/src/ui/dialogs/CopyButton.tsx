import type { VNode } from 'preact';
import { Button } from '../Button.js';
import { useResettingState } from '../hooks.js';

export function CopyButton({ label, text }: { readonly label: string; readonly text?: string }): VNode {
  const [outcome, setOutcome] = useResettingState('', text);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text ?? '');
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser refused. Select the text and copy it.');
    }
  };
  return (
    <div class="row">
      <Button label={label} icon="copy" look="primary" disabled={text === undefined} onClick={copy} />
      <span class="outcome" role="status">
        {outcome}
      </span>
    </div>
  );
}
