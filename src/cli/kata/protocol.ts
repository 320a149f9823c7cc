/** The host's answer to a `LoadRequest`: the function that it will call, or why there is none. */
export type Greeting =
  { readonly name: string; readonly note?: string } | { readonly error: string; readonly line?: number };

/** Of what one call prints, a screenful is kept. */
export const MOST_PRINTED = 1000;
