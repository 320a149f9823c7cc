import type { VNode } from 'preact';
import type { Session } from '../state/session.js';
import { View as enemy } from './enemy/View.js';
import { View as logic } from './logic/View.js';
import type { Puzzle } from './puzzle.js';
import { View as toggle } from './toggle/View.js';

interface Viewer {
  View(props: { readonly session: Session }): VNode;
}

/** Each puzzle's view. A view needs a session and a session needs its puzzle, so the puzzle can't hold it. */
export const VIEWS: Readonly<Record<Puzzle['id'], Viewer['View']>> = { logic, toggle, enemy };
