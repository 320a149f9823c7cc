/** The one place where chance enters the page. Everything else is given its seed. */
export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
