/** Multiplies in pairs, so that the large numbers meet last. One at a time would take quadratic time. */
export function product(factors: readonly bigint[]): bigint {
  const queue = [1n, ...factors];
  for (let next = 0; next + 1 < queue.length; next += 2) {
    queue.push(queue[next] * queue[next + 1]);
    queue.fill(1n, next, next + 2);
  }
  return queue[queue.length - 1];
}
