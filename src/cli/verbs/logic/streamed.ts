import type { Unknown } from '../../../grid/budget.js';
import type { JsonWriter } from '../../io/json.js';
import type { Outcome } from '../../task.js';

/** The `status` of a report that searches while it prints, and so knows it only when its turn comes. */
export function lateStatus(report: { readonly outcome: Outcome; readonly gaveUp?: Unknown }): JsonWriter {
  return (out) => {
    out.write(JSON.stringify(report.outcome === 'done' ? 'solved' : report.outcome));
    if (report.gaveUp) out.write(`,"reason":${JSON.stringify(report.gaveUp.reason)}`);
  };
}
