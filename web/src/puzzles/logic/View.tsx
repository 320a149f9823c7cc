import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useViewport } from '../../board/viewport.js';
import type { Session } from '../../state/session.js';
import { EditView } from './EditView.js';
import { PlayView } from './PlayView.js';
import type { LogicState } from './state.js';

export function View({ session }: { readonly session: Session<LogicState> }): VNode {
  const viewport = useViewport();
  const Mode = session.state.playing ? PlayView : EditView;

  // A change of mode replaces every control, the one with the focus among them.
  const shown = useRef(Mode);
  useLayoutEffect(() => {
    if (shown.current !== Mode) document.querySelector<HTMLElement>('.segments [aria-pressed=true]')?.focus();
    shown.current = Mode;
  }, [Mode]);

  return <Mode session={session} viewport={viewport} />;
}
