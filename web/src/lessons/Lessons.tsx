import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useViewport } from '../board/viewport.js';
import { logicPuzzle } from '../puzzles/logic/index.js';
import type { LogicState } from '../puzzles/logic/state.js';
import { SaveSlot } from '../state/save.js';
import { Session } from '../state/session.js';
import { useStore } from '../state/store.js';
import { Building } from './Building.js';
import { Coloring } from './Coloring.js';
import { addressOf, startOf } from './Guide.js';
import { type AnyLevel, LEVELS } from './levels.js';
import { progress } from './progress.js';
import './lessons.css';

/** Each level has a history and a save of its own, beside the user's work. */
const sessions = new Map<AnyLevel, Session<LogicState>>();

function sessionOf(level: AnyLevel): Session<LogicState> {
  let session = sessions.get(level);
  if (!session) {
    const slot = new SaveSlot(logicPuzzle, () => localStorage, `gridwright/lessons/${level.id}`);
    session = new Session(logicPuzzle, slot, { state: () => startOf(level) });
    sessions.set(level, session);
  }
  return session;
}

/** An address that names no level leads to the first that is still to be passed. */
export function Lessons({ id }: { readonly id: string }): VNode | null {
  const level = LEVELS.find((known) => known.id === id);
  useLayoutEffect(() => {
    if (!level) location.replace(addressOf(LEVELS.find((next) => progress.areaOf(next.id) === undefined) ?? LEVELS[0]));
  }, [id]);
  return level ? <Lesson key={id} level={level} /> : null;
}

function Lesson({ level }: { readonly level: AnyLevel }): VNode {
  const props = { session: useStore(sessionOf(level)), viewport: useViewport() };
  return 'goal' in level ? <Building level={level} {...props} /> : <Coloring level={level} {...props} />;
}
