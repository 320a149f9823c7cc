import type { Budget } from '../../grid/budget.js';
import type { Clauses } from '../sat/clauses.js';

/** Past this many neighbours, cutting along the graph's shape is hopeless, and the clauses themselves guide better. */
const MOST_NEIGHBOURS = 24;
/** A longer clause is a vertex of its own, where a shorter one joins its variables pairwise. */
const LONGEST_CLIQUE = 8;
/** Each round takes from this share of the vertices, which keeps the number of rounds logarithmic. */
const SHARE_PER_ROUND = 1 / 8;
const TOP_RANK = 2 ** 30;
const VERTICES_BETWEEN_PAUSES = 1024;

/**
 * A rank for each variable, such that branching on the highest first soon cuts a formula into parts. It is the round
 * in which the variable goes when the formula's graph is taken apart, least connected vertices first, each leaving
 * its neighbours joined. What goes last is what holds the graph together.
 */
export async function rankVariables(clauses: Clauses, budget: Budget): Promise<Int32Array> {
  const neighbours = graphOf(clauses);
  const ranks = new Int32Array(neighbours.length).fill(TOP_RANK);
  const disturbedIn = new Int32Array(neighbours.length);
  const degree = (vertex: number): number => neighbours[vertex].size;
  let left = [...neighbours.keys()];
  for (let round = 1; left.length > 0; round++) {
    left.sort((a, b) => degree(a) - degree(b));
    const mostNeighbours = Math.min(MOST_NEIGHBOURS, degree(left[Math.floor(left.length * SHARE_PER_ROUND)]));
    if (degree(left[0]) > mostNeighbours) break;
    for (const [at, vertex] of left.entries()) {
      if (at % VERTICES_BETWEEN_PAUSES === 0 && budget.due) await budget.pause('ordering');
      if (disturbedIn[vertex] === round || degree(vertex) > mostNeighbours) continue;
      ranks[vertex] = round;
      for (const neighbour of neighbours[vertex]) {
        disturbedIn[neighbour] = round;
        neighbours[neighbour].delete(vertex);
        for (const other of neighbours[vertex]) if (other !== neighbour) neighbours[neighbour].add(other);
      }
    }
    left = left.filter((vertex) => ranks[vertex] === TOP_RANK);
  }
  return ranks;
}

function graphOf({ variableCount, clauseCount, literals, clauseStart }: Clauses): Set<number>[] {
  const neighbours = Array.from({ length: variableCount + 1 }, () => new Set<number>());
  const join = (a: number, b: number): void => {
    neighbours[a].add(b);
    neighbours[b].add(a);
  };
  for (let clause = 0; clause < clauseCount; clause++) {
    const [start, end] = [clauseStart[clause], clauseStart[clause + 1]];
    const isLong = end - start > LONGEST_CLIQUE;
    if (isLong) neighbours.push(new Set());
    for (let at = start; at < end; at++) {
      if (isLong) join(literals[at] >> 1, neighbours.length - 1);
      else for (let other = start; other < at; other++) join(literals[at] >> 1, literals[other] >> 1);
    }
  }
  return neighbours;
}
