import type { Program, RunOptions, Unknown } from 'gridwright/logic';
import * as logic from 'gridwright/logic';

export interface TableLine {
  /** A digit for each input label. */
  readonly bits: string;
  readonly inputs: readonly string[];
  /** Missing where the row has no solution. */
  readonly outputs?: readonly string[];
}

/** The top of a truth table, in which a number has one column. */
export interface TableTop {
  readonly inputLabels: readonly string[];
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly lines: readonly TableLine[];
  readonly isWhole: boolean;
}

export async function table(
  { program, most }: { readonly program: Program; readonly most: number },
  run: RunOptions,
): Promise<TableTop | Unknown> {
  const { rows, ...labels } = logic.tableRows(program, run);
  // The library knows which labels make up a number, and spells the table. No name has a space in it.
  const wordsOf = (part: Parameters<typeof logic.formatTable>[1], line: number): string[] =>
    logic.formatTable(program, part).split('\n')[line].match(/\S+/g) ?? [];
  const [inputs, outputs] = [labels.inputs, labels.outputs].map((side) =>
    side.length > 0 ? wordsOf({ inputs: [], outputs: side, rows: [] }, 0) : [],
  );
  const lines: TableLine[] = [];
  const top = { inputLabels: labels.inputs, inputs, outputs, lines };
  for await (const row of rows) {
    if ('status' in row) return row;
    const cells = wordsOf({ ...labels, rows: [row] }, 1);
    // A row that takes a number out of its range has no line.
    if (cells.length === 0) continue;
    if (lines.length === most) return { ...top, isWhole: false };
    lines.push({
      bits: row[0],
      inputs: cells.slice(0, inputs.length),
      outputs: row[1] === null ? undefined : cells.slice(cells.length - outputs.length),
    });
  }
  return { ...top, isWhole: true };
}
