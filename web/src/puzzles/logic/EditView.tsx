import type { Tile } from 'gridwright/logic';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Controls } from '../../board/controls.js';
import { useStore } from '../../state/store.js';
import { Button, Choice } from '../../ui/Button.js';
import { isForPuzzle, useDocumentEvent, useResettingState } from '../../ui/hooks.js';
import { Section, SizeForm } from '../../ui/Panel.js';
import { Workspace } from '../../ui/Workspace.js';
import { useAnalysis } from './analysis.js';
import { blank, hasColors } from './circuit.js';
import { BlockCommands, Palette } from './EditTools.js';
import { Editor } from './editor.js';
import { Findings, Labels, Stepper } from './Findings.js';
import { Formula } from './Formula.js';
import { inspection } from './inspect.js';
import { type ModeProps, ModeSwitch } from './ModeSwitch.js';
import { attentionOn, Steps } from './Steps.js';
import { useProgram } from './state.js';
import { applyTool, TOOLS } from './tools.js';

export function EditView({ session, viewport }: ModeProps): VNode {
  const editor = useStore(useState(() => new Editor(session))[0]);
  const { circuit } = session.state;
  const program = useProgram(circuit);
  const analysis = useAnalysis(program, circuit.pins);
  const { found, explain } = analysis;
  const [pointed, setPointed] = useResettingState<readonly Tile[]>([], circuit);
  useBlockShortcuts(editor);

  const flagged = found.conflict && { tiles: found.conflict, text: 'It is in the conflict.' };
  const controls: Controls = {
    ...inspection(program, { ...found, pins: circuit.pins, flagged }),
    press: (alternate) => editor.press(alternate),
    key: (key, cursor) => editor.key(key, cursor),
  };
  const { selection } = editor;
  const reason = found.conflict && explain.shown?.value;
  return (
    <Workspace
      session={session}
      viewport={viewport}
      border="wrap"
      picture={analysis.picture}
      controls={controls}
      highlights={[...attentionOn(pointed), ...(selection ? [{ kind: 'selection', block: selection } as const] : [])]}
      tip={TOOLS[editor.tool].tip}
      onPaste={(text) => editor.paste(viewport.cursor, text)}
      tools={
        <>
          <ModeSwitch session={session} />
          <Choice label="Tool" options={TOOLS} value={editor.tool} onChange={(tool) => editor.choose(tool)} />
          {editor.tool === 'select' ? (
            <BlockCommands editor={editor} viewport={viewport} />
          ) : (
            <Palette editor={editor} />
          )}
        </>
      }
    >
      <section class="section">
        <Findings analysis={analysis} />
        <Stepper analysis={analysis} />
        {reason?.status === 'unsolvable' && <Steps steps={reason.steps} viewport={viewport} onPoint={setPointed} />}
      </section>
      {circuit.labels.size > 0 && (
        <Section title="Labels (press one to pin it)">
          <Labels
            circuit={circuit}
            colors={found.colors}
            onPin={(tile) => editor.commit(applyTool('pin', '', circuit, [tile]))}
          />
        </Section>
      )}
      <Section title="Grid">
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
      <Formula session={session} />
    </Workspace>
  );
}

function useBlockShortcuts(editor: Editor): void {
  const toClipboard = (event: ClipboardEvent): void => {
    // Text that the user has marked on the page is what they mean to copy.
    if (!isForPuzzle(event) || !editor.selection || getSelection()?.type === 'Range') return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', event.type === 'cut' ? editor.cut() : editor.copy());
  };
  useDocumentEvent('copy', toClipboard);
  useDocumentEvent('cut', toClipboard);
  useDocumentEvent('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== 'a' || !isForPuzzle(event)) return;
    event.preventDefault();
    editor.selectAll();
  });
}
