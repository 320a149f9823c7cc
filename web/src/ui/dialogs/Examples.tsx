import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Thumbnail } from '../../board/Thumbnail.js';
import type { DialogBodyProps } from './props.js';

export function Examples({ session, close }: DialogBodyProps): VNode {
  const { puzzle } = session;
  const pictures = useMemo(() => puzzle.examples.map((example) => puzzle.draw(example.state())), [puzzle]);
  return (
    <ul class="examples">
      {puzzle.examples.map((example, at) => (
        <li key={example.name}>
          <button
            type="button"
            class="card"
            onClick={() => {
              session.open(example.state(), example.caption);
              close();
            }}
          >
            <span class="frame">
              <Thumbnail picture={pictures[at]} width={88} height={72} />
            </span>
            <span>
              <strong>{example.name}</strong> {example.caption}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
