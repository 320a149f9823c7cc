import type { Program } from 'gridwright/logic';
import type { Rows } from '../state/rows.js';

/** Takes the best answer so far, from a task that goes on improving it. */
export type OnInterim = (interim: unknown) => void;

export interface Question {
  readonly program: Program;
  readonly given?: Rows;
}
