/** The host's answer to a `LoadRequest`: the function that it will call, or why there is none. */
export type Greeting =
  { readonly name: string; readonly note?: string } | { readonly error: string; readonly line?: number };

/** Of what one call prints, a screenful is kept. */
export const MOST_PRINTED = 1000;

/** Printed text as one line, which no answer is like. */
export function packPrinted(text: string): string {
  return ` ${text.replaceAll('\n', '\0')}`;
}

/** Nothing, for an answer. */
export function unpackPrinted(line: string): string | undefined {
  return line.startsWith('{') ? undefined : line.slice(1).replaceAll('\0', '\n');
}
