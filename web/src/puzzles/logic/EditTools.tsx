import * as draw from 'gridwright/draw';
import { ENTITIES, type Entity } from 'gridwright/logic';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Thumbnail } from '../../board/Thumbnail.js';
import type { Viewport } from '../../board/viewport.js';
import { Button, Group, IconButton } from '../../ui/Button.js';
import type { Editor } from './editor.js';

const MIDDLE = { row: 1, col: 1, width: 1, height: 1 };

export function Palette({ editor }: { readonly editor: Editor }): VNode {
  return (
    <Group label="Entities" look="palette">
      {ENTITIES.filter(({ kind }) => kind !== 'empty').map((entity) => (
        <PaletteButton key={entity.symbol} entity={entity} editor={editor} />
      ))}
    </Group>
  );
}

function PaletteButton({ entity, editor }: { readonly entity: Entity; readonly editor: Editor }): VNode {
  const { kind, symbol, reads } = entity;
  const picture = useMemo(() => draw.logic(['...', `.${symbol}.`, '...']), [symbol]);
  const sides = reads.map(({ rows, cols }) => (rows ? (rows > 0 ? 'below' : 'above') : cols > 0 ? 'right' : 'left'));
  return (
    <IconButton
      label={`${symbol} ${kind}, reads ${sides.join(' and ')}`}
      pressed={editor.tool === 'paint' && editor.brush === symbol}
      onClick={() => editor.choose('paint', symbol)}
    >
      <Thumbnail picture={picture} block={MIDDLE} width={26} height={26} />
      <span class="symbol" data-symbol={symbol} aria-hidden="true" />
    </IconButton>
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
