import { CORE, type Reduction } from './reduce.js';

/** The gates of the core, each after those it reads, except where that would close a loop. */
export function dependencyOrder({ circuit: { nodeLimit, inputs }, role }: Reduction): Int32Array {
  // A gate is either finished or on the depth-first path, so the two share an array from opposite ends.
  const gates = new Int32Array(nodeLimit);
  const unvisited = role.slice();
  let finished = 0;
  let pathTop = nodeLimit;
  for (let root = 1; root < nodeLimit; root++) {
    if (unvisited[root] !== CORE) continue;
    unvisited[root] = 0;
    gates[--pathTop] = root;
    while (pathTop < nodeLimit) {
      const gate = gates[pathTop];
      const left = inputs[2 * gate] >> 1;
      const next = unvisited[left] === CORE ? left : inputs[2 * gate + 1] >> 1;
      if (unvisited[next] === CORE) {
        unvisited[next] = 0;
        gates[--pathTop] = next;
      } else {
        gates[finished++] = gates[pathTop++];
      }
    }
  }
  return gates.subarray(0, finished);
}
