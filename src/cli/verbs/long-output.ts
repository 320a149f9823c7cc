// Results that take longer to print than to find, and so are printed under the time limit.

import { asUnknown, type Budget } from '../../grid/budget.js';
import type { Output } from '../io/output.js';
import type { Outcome, Report } from '../task.js';

/** A piece of JSON, and the brackets that are still open after it. */
export type JsonPiece = readonly [text: string, closers: string];

/** Each piece is about a millisecond's work. */
export const CELLS_PER_PIECE = 1 << 16;

export interface LongOutput extends Pick<Report, 'terminal'> {
  /** The member of the JSON object whose value the pieces begin with. */
  readonly name: string;
  json(): Iterable<JsonPiece>;
  /** The members after the pieces, if those come to their end. */
  readonly tail?: object;
  text(): Iterable<string>;
}

/** Cut short, the JSON is still one object, which ends in the `status` and `reason` of a call that gave up. */
export function longReport(long: LongOutput, budget: Budget): Report {
  let outcome: Outcome = 'done';
  const writeJson = (out: Output): void => {
    let [open, { tail = {} }] = ['', long];
    try {
      for (const [text, closers] of long.json()) {
        out.write(text);
        open = closers;
        if (open !== '') budget.checkIn('writing');
      }
    } catch (error) {
      [outcome, tail] = ['unknown', asUnknown(error)];
    }
    out.write(open);
    for (const [name, value] of Object.entries(tail)) out.write(`,"${name}":${JSON.stringify(value)}`);
  };
  return {
    get outcome(): Outcome {
      return outcome;
    },
    json: () => ({ [long.name]: writeJson }),
    text(out: Output): void {
      let isFirst = true;
      for (const text of long.text()) {
        if (!isFirst) budget.checkIn('writing');
        out.write(text);
        isFirst = false;
      }
    },
    terminal: long.terminal,
  };
}
