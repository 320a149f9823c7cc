// Which layout to use, in which order and at which width. Plans are cheap, so several are made and one is painted.

import type { Size } from '../../../grid/grid.js';
import { MAX_TILES } from '../../../grid/limits.js';
import type { Graph } from '../graph.js';
import type { Netlist } from '../netlist.js';
import { type Crossbar, paintCrossbar, planCrossbar } from './crossbar.js';
import { planDiagrams } from './diagram.js';
import type { Drawing } from './drawing.js';
import type { Floorplan } from './floorplan.js';
import { firstOrders, mostWires, narrowed, type Order, writtenOrder } from './order.js';
import { paint } from './paint.js';
import { cutIntoParts } from './parts.js';
import { place } from './placer.js';

type Plan = Floorplan | Crossbar;

/** A larger picture can't be taken in at a glance, so it may as well be packed. */
const LARGEST_DIAGRAM = 256;
/** Lanes for each wire at the narrowest. With fewer, gates wait too long for a free one. */
const LEAST_SLACK = 1.25;
/** The area varies by a tenth from one width to the next, so it takes a plan worse by more to end the search. */
const TOLERANCE = 1.1;
/** After this many tiles of plans, a few hundredths of a second, the search goes on only while it gains. */
const EFFORT = 60_000;
/** How much wider each try is than the last: while tries are cheap, and when they are not. */
const FINE_STEP = 1.1;
const COARSE_STEP = 1.3;
/** A try with more parts takes a tenth of a second, so there is only one, with the spare lanes that usually pay. */
const MOST_PARTS_TO_RETRY = 20_000;
const USUAL_SPARE_LANES = 8;

const areaOf = (size: Size | undefined): number => (size ? size.width * size.height : MAX_TILES + 1);
const smaller = <Kind extends Size>(best: Kind | undefined, plan: Kind | undefined): Kind | undefined =>
  areaOf(plan) < areaOf(best) ? plan : best;

/** A layout that keeps to the source, with the inputs along the top, if that stays small. */
export function drawDiagram(netlist: Netlist, graph: Graph): Drawing | undefined {
  const order = writtenOrder(graph);
  const inputs = [...graph.isInput.keys()].filter((node) => graph.isInput[node]);
  const plan = isCnf(netlist, graph)
    ? planCrossbar(graph, order, true)
    : planDiagrams(cutIntoParts(netlist, graph, Int32Array.of(...inputs, ...order))).reduce(
        smaller<Floorplan>,
        undefined,
      );
  return areaOf(plan) <= LARGEST_DIAGRAM ? draw(netlist, graph, plan) : undefined;
}

/** The smallest layout that is found, if it fits a grid. */
export function drawPacked(netlist: Netlist, graph: Graph): Drawing | undefined {
  graph.meter.stage = 'ordering gates';
  const first = firstOrders(graph);
  const orders = narrowed(graph, first);
  graph.meter.stage = 'placing gates';
  let best: Plan | undefined = pack(netlist, graph, orders);
  for (const order of isCnf(netlist, graph) ? [...orders, ...first] : []) {
    // A wire of a crossbar takes two columns at the least.
    if (2 * mostWires(graph, order) * order.length >= areaOf(best)) continue;
    best = smaller<Plan>(best, planCrossbar(graph, order, false));
  }
  return draw(netlist, graph, best);
}

/** More lanes let more gates share a row, but leave more tiles spare. So it widens the grid while that pays. */
function pack(netlist: Netlist, graph: Graph, orders: readonly Order[]): Floorplan | undefined {
  let best: Floorplan | undefined;
  let effort = 0;
  for (const order of orders) {
    const parts = cutIntoParts(netlist, graph, order);
    const isOnlyTry = parts.kinds.length > MOST_PARTS_TO_RETRY;
    let lanes = LEAST_SLACK * parts.mostWires + (isOnlyTry ? Math.min(USUAL_SPARE_LANES, parts.mostWires / 2) : 1);
    for (let goesOn = true; goesOn; ) {
      const width = 2 * Math.ceil(lanes / 2);
      const mostTiles = Math.min(MAX_TILES, TOLERANCE * areaOf(best));
      const plan = place(parts, width, Math.floor(mostTiles / width), graph.meter);
      effort += plan ? areaOf(plan) : mostTiles;
      best = smaller(best, plan);
      goesOn = plan !== undefined && !isOnlyTry && (plan === best || effort <= EFFORT);
      lanes = Math.max(lanes + 2, lanes * (effort < EFFORT / 4 ? FINE_STEP : COARSE_STEP));
    }
    if (effort > EFFORT) break;
  }
  return best;
}

function isCnf({ kinds }: Netlist, { nodes }: Graph): boolean {
  return nodes.every((node) => kinds[node] === 'clause');
}

function draw(netlist: Netlist, { meter }: Graph, plan: Plan | undefined): Drawing | undefined {
  meter.stage = 'drawing wires';
  return plan && ('parts' in plan ? paint(plan, meter) : paintCrossbar(netlist, plan, meter));
}
