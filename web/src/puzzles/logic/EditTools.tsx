import type { VNode } from 'preact';
import type { Viewport } from '../../board/viewport.js';
import { Button, Group, IconButton } from '../../ui/Button.js';
import { describeEntity, PLACEABLE, Sample } from './Entities.js';
import type { Editor } from './editor.js';

export function Palette({ editor }: { readonly editor: Editor }): VNode {
  return (
    <Group label="Entities" look="palette">
      {PLACEABLE.map((entity) => (
        <IconButton
          key={entity.symbol}
          label={describeEntity(entity)}
          pressed={editor.tool === 'paint' && editor.brush === entity.symbol}
          onClick={() => editor.choose('paint', entity.symbol)}
        >
          <Sample entity={entity} />
        </IconButton>
      ))}
    </Group>
  );
}

export function BlockCommands({ editor, viewport }: { readonly editor: Editor; readonly viewport: Viewport }): VNode {
  // The editor keeps the block itself, so pasting works even where the browser refuses its clipboard.
  const share = (text: string): unknown => navigator.clipboard?.writeText(text).catch(() => undefined);
  return (
    <Group label="Block" look="palette">
      <Button icon="copy" label="Copy" onClick={() => share(editor.copy())} />
      <Button icon="cut" label="Cut" onClick={() => share(editor.cut())} />
      <Button icon="paste" label="Paste" disabled={!editor.canPaste} onClick={() => editor.paste(viewport.cursor)} />
      <Button icon="erase" label="Clear" onClick={() => editor.clear()} />
      <Button icon="rotate" label="Turn" onClick={() => editor.transform('rotate')} />
      <Button icon="mirror" label="Mirror" onClick={() => editor.transform('mirror')} />
      <Button icon="flip" label="Flip" onClick={() => editor.transform('flip')} />
    </Group>
  );
}
