import type { Tile } from 'gridwright/logic';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { countOf, type Rows, symbolAt } from '../../state/rows.js';
import { Button, IconButton } from '../../ui/Button.js';
import { Pending, Results, Verdict } from '../../ui/Panel.js';
import { placeOf, plural, sentence } from '../../ui/words.js';
import type { Analysis } from './analysis.js';
import { type Circuit, UNDECIDED } from './circuit.js';

interface Props {
  readonly analysis: Analysis;
}

/** Counts of up to so many digits are written in full. */
const LONGEST_COUNT = 15;
const MOST_LABELS = 200;
const MOST_PINS_NAMED = 6;

export function Findings({ analysis }: Props): VNode {
  const { solve, count, forced, explain, later } = analysis;
  const status = solve.shown?.value.status;
  return (
    <Results awaited={[solve, count, forced, explain, later]}>
      <Pending answer={solve} doing="Solving" />
      {status === 'solved' && <Solvable analysis={analysis} />}
      {status === 'unsolvable' && <Unsolvable analysis={analysis} />}
    </Results>
  );
}

function Solvable({ analysis: { count, forced, found } }: Props): VNode {
  const total = count.shown?.value.count;
  const summary = useMemo(() => found.forced && describeForced(found.forced), [found.forced]);
  return (
    <>
      <Verdict tone="good">{total ? <Count digits={total} /> : 'Solvable'}</Verdict>
      <Pending answer={count} doing="Counting the solutions" />
      {summary && <p>{summary}</p>}
      <Pending answer={forced} doing="Finding forced tiles" />
    </>
  );
}

function Count({ digits }: { readonly digits: string }): VNode {
  if (digits.length <= LONGEST_COUNT) return <>{plural(Number(digits), 'solution')}</>;
  return (
    <>
      About {digits[0]}.{digits.slice(1, 3)} × 10<span class="unseen"> to the power </span>
      <sup>{digits.length - 1}</sup> solutions
    </>
  );
}

function describeForced(forced: Rows): string {
  const tiles = forced.length * forced[0].length;
  const count = tiles - countOf(forced, UNDECIDED);
  if (count === 0) return 'No tile is forced.';
  const share =
    count === tiles
      ? 'Every tile is'
      : `${count.toLocaleString('en')} of ${plural(tiles, 'tile')} ${count === 1 ? 'is' : 'are'}`;
  return `${share} forced, and marked with a corner ◢.`;
}

function Unsolvable({ analysis: { explain } }: Props): VNode {
  const reason = explain.shown?.value;
  return (
    <>
      <Verdict tone="bad">No solution</Verdict>
      <Pending answer={explain} doing="Finding the conflict" />
      {reason?.status === 'unsolvable' && (
        <>
          <p>{sentence(reason.summary)}</p>
          <p class="quiet">
            The conflict is framed on the grid. It is minimal: each of its entities is needed.
            {reason.givens.length > 0 &&
              ` Pins to blame: ${reason.givens.slice(0, MOST_PINS_NAMED).map(placeOf).join('; ')}`}
            {reason.givens.length > MOST_PINS_NAMED ? ', and more.' : reason.givens.length > 0 && '.'}
          </p>
        </>
      )}
    </>
  );
}

export function Stepper({ analysis: { count, later, index, setIndex, found } }: Props): VNode | null {
  const total = count.shown ? Number(count.shown.value.count) : Infinity;
  // Without a count, the end shows only once it has been passed.
  const pastEnd = later.value?.status === 'unsolvable';
  // Until a later solution is found, the grid shows an earlier one, and the number is that one's.
  const number = 1 + (index > 0 && later.shown ? later.shown.input.index : 0);
  if (total === 1 || (!found.colors && !pastEnd)) return null;
  return (
    <>
      <div class="stepper">
        <IconButton
          icon="previous"
          label="Previous solution"
          disabled={index === 0}
          onClick={() => setIndex(index - 1)}
        />
        <span aria-live="polite">
          {pastEnd
            ? 'There are no more'
            : `Solution ${number}${total < 1e6 ? ` of ${total.toLocaleString('en')}` : ''}`}
        </span>
        <IconButton
          icon="next"
          label="Next solution"
          disabled={pastEnd || index + 1 >= total}
          onClick={() => setIndex(index + 1)}
        />
      </div>
      <Pending answer={later} doing="Finding this solution" />
    </>
  );
}

interface LabelsProps {
  readonly circuit: Circuit;
  readonly colors?: Rows;
  onPin(tile: Tile): void;
}

/** Each label with its value. Pressing one pins its tile, as the pin tool would. */
export function Labels({ circuit: { labels, pins }, colors, onPin }: LabelsProps): VNode {
  const listed = useMemo(() => {
    const { compare } = new Intl.Collator('en', { numeric: true });
    return [...labels].sort(([a], [b]) => compare(a, b)).slice(0, MOST_LABELS);
  }, [labels]);
  return (
    <div class="labels">
      {listed.map(([name, tile]) => {
        const color = symbolAt(colors ?? pins, tile);
        const value = { B: 'true', R: 'false' }[color] ?? '?';
        const pinned = symbolAt(pins, tile) !== UNDECIDED;
        return (
          <Button
            key={name}
            label={`${name} = ${value}`}
            icon={pinned ? 'pin' : undefined}
            pressed={pinned}
            onClick={() => onPin(tile)}
          >
            <span class="swatch" data-color={color} />
          </Button>
        );
      })}
      {labels.size > MOST_LABELS && (
        <span class="quiet">and {(labels.size - MOST_LABELS).toLocaleString('en')} more</span>
      )}
    </div>
  );
}
