import type { Picture } from '../../draw/picture.js';
import type { Grid } from '../../grid/grid.js';
import type { Fields } from '../io/json.js';
import type { Report } from '../task.js';
import { show, writeGrid } from './screen.js';

/** The report of every `generate` verb. Only a record gives the answer away. */
export function generatedReport(
  grid: Grid,
  symbols: string,
  record: () => Fields,
  picture: () => Promise<Picture>,
): Report {
  return {
    outcome: 'done',
    json: record,
    text: (out) => writeGrid(out, grid, symbols),
    terminal: async (out) =>
      show(out, await picture(), ['To save the puzzle, add -o FILE. --json includes its answer.']),
  };
}
