import { describeSize } from '../../../grid/grid.js';
import { counted } from '../../../grid/prose.js';
import { compile as compileSource } from '../../../logic/compile/index.js';
import { SYMBOLS } from '../../../logic/entities.js';
import { formatBytes } from '../../../logic/syntax.js';
import { rowsField } from '../../io/json.js';
import type { Report, Task } from '../../task.js';
import { show } from '../screen.js';
import { pictureOf } from './shared.js';

export function compile({ grid, flags: { fill } }: Task): Report {
  // This verb takes no records, so its input is a file's bytes.
  const program = grid.read((content, options) => compileSource(content as Uint8Array, { ...options, fill }));
  const summary = `A ${describeSize(program)} program with ${counted(program.labels.size, 'label')}. To save it, add -o FILE.`;
  return {
    outcome: 'done',
    json: () => ({ grid: rowsField(program, SYMBOLS), labels: Object.fromEntries(program.labels) }),
    text: (out) => out.write(formatBytes(program)),
    terminal: async (out) => show(out, await pictureOf({ program }), [summary]),
  };
}
