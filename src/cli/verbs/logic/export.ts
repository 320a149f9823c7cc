import { exportProblem } from '../../../logic/export.js';
import { textField } from '../../io/json.js';
import type { Output } from '../../io/output.js';
import type { Report, Task } from '../../task.js';
import { problemOf } from './shared.js';

export function exportDimacs(task: Task): Report {
  const chunks = exportProblem(problemOf(task), task.flags.reduced ?? false);
  return {
    outcome: 'done',
    json: () => ({ dimacs: textField(chunks) }),
    async text(out: Output): Promise<void> {
      for (const chunk of chunks) {
        out.write(chunk);
        if (task.budget.due) await task.budget.pause('writing');
      }
    },
  };
}
