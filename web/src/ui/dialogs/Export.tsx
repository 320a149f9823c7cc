import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { run } from '../../solver/pool.js';
import { download } from '../../state/files.js';
import { Button } from '../Button.js';
import { Problem, Switch } from '../Panel.js';
import { CopyButton } from './CopyButton.js';
import type { DialogBodyProps } from './props.js';

/** A browser takes seconds to lay out a text field of megabytes. */
const LONGEST_PREVIEW = 20_000;
const TYPES = { svg: 'image/svg+xml', png: 'image/png' };

export function Export({ session: { puzzle, state }, picture }: DialogBodyProps): VNode {
  const text = useMemo(() => puzzle.write(state), [puzzle, state]);
  const [bare, setBare] = useState(false);
  const [error, setError] = useState<unknown>();
  const saveImage = (format: keyof typeof TYPES): Promise<void> =>
    run(format, bare ? puzzle.draw(state) : picture).then(
      (image) => download(`${puzzle.id}.${format}`, TYPES[format], image),
      setError,
    );
  return (
    <>
      {text.length <= LONGEST_PREVIEW && (
        <label class="field">
          Grid as text
          <textarea rows={8} wrap="off" readOnly value={text} />
        </label>
      )}
      <CopyButton label="Copy text" text={text} />
      <h3>Download</h3>
      <Switch label="Draw the puzzle alone, ready to print" checked={bare} onChange={setBare} />
      <div class="row">
        <Button label="Text" icon="export" onClick={() => download(`${puzzle.id}.txt`, 'text/plain', text)} />
        <Button label="SVG" icon="export" onClick={() => saveImage('svg')} />
        <Button label="PNG" icon="export" onClick={() => saveImage('png')} />
      </div>
      {error !== undefined && <Problem error={error} />}
    </>
  );
}
