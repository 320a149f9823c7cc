import type { VNode } from 'preact';
import { Button } from '../../../ui/Button.js';
import { Section, SizeForm } from '../../../ui/Panel.js';
import { blank, hasColors } from '../circuit.js';
import type { PaneProps } from '../editing.js';

export function Grid({ editing: { editor, circuit, program } }: PaneProps): VNode {
  return (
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
  );
}
