/** Longer names are compared by their start, which keeps a search of millions of them quick. */
const COMPARED_LENGTH = 40;

/** The first of the names that is fewest slips of the finger from `wanted`, if any is near enough to be meant. */
export function nearest(wanted: string, names: Iterable<string>): string | undefined {
  const target = wanted.slice(0, COMPARED_LENGTH).toLowerCase();
  let best: string | undefined;
  // A slip in every third letter, and one more.
  let least = Math.floor(target.length / 3) + 2;
  for (const name of names) {
    if (Math.abs(name.length - wanted.length) >= least) continue;
    const distance = editDistance(target, name.slice(0, COMPARED_LENGTH).toLowerCase());
    if (distance < least && distance < Math.max(target.length, name.length)) [best, least] = [name, distance];
  }
  return best;
}

/** How many letters must be added, dropped, changed, or swapped with their neighbour. */
function editDistance(a: string, b: string): number {
  let earlier: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? earlier[j - 2] + 1 : Infinity;
      row.push(Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + Number(a[i - 1] !== b[j - 1]), swapped));
    }
    [earlier, last] = [last, row];
  }
  return last[b.length];
}
