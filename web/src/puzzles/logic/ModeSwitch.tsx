import type { VNode } from 'preact';
import type { Viewport } from '../../board/viewport.js';
import type { Session } from '../../state/session.js';
import { Choice } from '../../ui/Button.js';
import type { LogicState } from './state.js';

export interface ModeProps {
  readonly session: Session<LogicState>;
  readonly viewport: Viewport;
}

const MODES = { edit: { label: 'Edit' }, play: { label: 'Play' } };

export function ModeSwitch({ session }: Pick<ModeProps, 'session'>): VNode {
  const { state } = session;
  const value = state.playing ? 'play' : 'edit';
  const change = (mode: keyof typeof MODES): void => {
    if (mode !== value) session.edit({ ...state, playing: mode === 'play' });
  };
  return <Choice label="Mode" look="segments" options={MODES} value={value} onChange={change} />;
}
