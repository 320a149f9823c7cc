import type { Grid } from './grid.js';

const NEWLINE = 10;

/** The grid as ASCII text, a line for each row. Cell value `n` is written as `symbols[n]`. */
export function bytesOf({ width, height, cells }: Grid, symbols: string): Uint8Array {
  const codes = new Uint8Array(symbols.length);
  for (let value = 0; value < codes.length; value++) codes[value] = symbols.charCodeAt(value);
  const bytes = new Uint8Array((width + 1) * height);
  for (let row = 0, from = 0, to = 0; row < height; row++) {
    for (const end = from + width; from < end; ) bytes[to++] = codes[cells[from++]];
    bytes[to++] = NEWLINE;
  }
  return bytes;
}

let decoder: TextDecoder | undefined;

export function textOf(grid: Grid, symbols: string): string {
  decoder ??= new TextDecoder();
  return decoder.decode(bytesOf(grid, symbols));
}

export function rowsOf(grid: Grid, symbols: string): string[] {
  return textOf(grid, symbols).split('\n', grid.height);
}
