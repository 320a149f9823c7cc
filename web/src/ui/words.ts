import type { Tile } from 'gridwright/logic';

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function placeOf({ row, col }: Tile): string {
  return `row ${row}, col ${col}`;
}

/** Makes a sentence of one of the library's messages. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?:]$/.test(text) ? '' : '.');
}
