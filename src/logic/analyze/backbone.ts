import { Random } from '../../grid/random.js';
import { ITEMS_PER_STEP } from '../../grid/steps.js';
import { isGate, signalIn } from '../circuit/circuit.js';
import { NO_LINK } from '../circuit/readers.js';
import { CORE, type Reduction } from '../circuit/reduce.js';
import type { Backend } from '../sat/backend.js';
import type { Solved } from '../solve/model.js';
import { Explorer } from './explorer.js';

/**
 * 1 for each node that has the same value in all solutions. It tries to flip each node in turn, and a flip that works
 * also clears every other node that it changes. Throws `GaveUp`.
 */
export async function findBackbone(solved: Solved, backend: Backend): Promise<Uint8Array> {
  const { reduction, model } = solved;
  const { budget } = backend;
  const { nodeLimit } = reduction.circuit;
  const inBackbone = new Uint8Array(nodeLimit).fill(1);
  const explorer = new Explorer(solved, backend);
  const { propagator, changed } = explorer;
  const random = new Random('forced');
  try {
    for (let node = 1, nextLook = 0; node < nodeLimit; node++) {
      if (node + propagator.work >= nextLook) {
        if (budget.due) await budget.pause('testing tiles', node / nodeLimit);
        nextLook = node + propagator.work + ITEMS_PER_STEP;
      }
      if (!inBackbone[node] || !propagator.isOpen(node)) continue;
      if (isUnconstrained(reduction, node)) {
        inBackbone[node] = 0;
        continue;
      }
      const base = propagator.trailLength;
      const outcome = explorer.flipLocally(node);
      if (outcome === 'repaired' || (outcome === 'stuck' && (await explorer.flipBySearch(node, random)))) {
        propagator.undoTo(base);
        for (let at = 0; at < changed.length; at++) inBackbone[changed.items[at]] = 0;
      } else {
        propagator.assume(signalIn(model, node));
      }
    }
  } finally {
    explorer.close();
  }
  return inBackbone;
}

function isUnconstrained({ circuit, readers, role }: Reduction, node: number): boolean {
  if (isGate(circuit, node)) return false;
  for (let link = readers.firstReader[node]; link !== NO_LINK; link = readers.nextReader[link]) {
    if (role[link >> 1] === CORE) return false;
  }
  return true;
}
