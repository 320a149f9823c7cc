import { badArgument, requireBoolean, requireChoice, requireInteger } from '../grid/arguments.js';
import { Budget, orUnknown, RUN_OPTIONS, type RunOptions, type Unknown } from '../grid/budget.js';
import { GridwrightError } from '../grid/error.js';
import type { GridInput } from '../grid/grid.js';
import { checkOptions } from '../grid/options.js';
import type { Steps } from '../grid/steps.js';
import type { Exercise, Topic, WorksheetRecord } from './exercise.js';
import { requireArray, requireTitle } from './guards.js';
import { PRINT_PALETTE } from './palette.js';
import type { Picture } from './picture.js';
import { sheetFor } from './sheet.js';
import { Definitions, svgElement, svgOfTile } from './svg.js';
import { escapeMarkup } from './text.js';

const PUZZLE_NAMES = ['logic', 'toggle', 'enemy'] as const;
export type PuzzleName = (typeof PUZZLE_NAMES)[number];

export interface WorksheetOptions extends RunOptions {
  /** The heading. By default it is the puzzle's name. */
  readonly title?: string;
  /** How many puzzles stand side by side, from 1 to 6. By default it suits each grid. */
  readonly columns?: number;
  /** Set it to false to leave out the answers. */
  readonly key?: boolean;
  /** Whether the boards of closest enemy wrap, as they do by default. */
  readonly wrap?: boolean;
  /** Is told of each record that is left out, or whose answer is replaced. */
  readonly onNote?: (note: string) => void;
}

export interface Worksheet {
  readonly status: 'done';
  /** A whole document, which needs no other file and no script. */
  readonly html: string;
  /** How many puzzles it has. */
  readonly puzzles: number;
}

/** A record, and how a note or an error names it. */
export interface NamedRecord {
  readonly record: WorksheetRecord;
  readonly name: string;
}

/** Lengths are in millimetres. This much fits within the margins of both A4 and Letter, with a heading above it. */
const PAGE = { WIDTH: 184, HEIGHT: 215, GAP: 4 };
/** A pencil needs a tile of about 6 mm. One of more than 12 only wastes paper. The key just has to be read. */
const TILE = { LEAST: 5.5, MOST: 12, LEAST_IN_KEY: 3.6 };
const MOST_COLUMNS = { QUESTIONS: 3, KEY: 4 };
export const MOST_COLUMNS_ASKED = 6;
/** At this size the rulers and labels, whose size is fixed, stay readable once a picture is scaled to the page. */
const TILE_PIXELS = 28;

const STYLE = `@page { margin: 12mm; }
body { width: ${PAGE.WIDTH}mm; margin: 0 auto; font: 10pt/1.35 system-ui, sans-serif; color: #000; background: #fff; }
h1 { margin: 0 0 2mm; font-size: 17pt; }
p { margin: 0 0 2mm; }
section { orphans: 1; widows: 1; }
header { margin-bottom: 3mm; border-bottom: 0.3mm solid; }
ul { display: grid; grid-template-columns: 1fr 1fr 1fr; gap: 1mm 3mm; margin: 0 0 2mm; padding: 0; }
li { display: flex; gap: 2mm; align-items: center; font-size: 8.5pt; line-height: 1.2; }
li svg { flex: none; width: 8mm; height: 8mm; outline: 0.2mm solid #777; }
figure { display: inline-block; box-sizing: border-box; margin: 0 0 3mm; padding: 0 ${PAGE.GAP / 2}mm; vertical-align: top; break-inside: avoid; }
figure svg { display: block; height: auto; }
figcaption { overflow-wrap: anywhere; }
small { float: right; margin-right: 4mm; color: #555; }
.blank { height: 5mm; margin: 1mm 0 2mm; border-bottom: 0.2mm solid; }
.key { break-before: page; }
@media screen { body { padding: 12mm 0; } .key { margin-top: 20mm; } }`;

/** Puzzles as one printable HTML file: the rules, several puzzles a page, and the key on pages of its own. */
export async function toWorksheet(
  puzzle: PuzzleName,
  records: readonly (WorksheetRecord | GridInput)[],
  options: WorksheetOptions = {},
): Promise<Worksheet | Unknown> {
  const budget = new Budget(checkOptions(options, ['title', 'columns', 'key', 'wrap', 'onNote', ...RUN_OPTIONS]));
  requireChoice('puzzle', puzzle, PUZZLE_NAMES);
  const named = requireArray('records', records).map((item, index) => ({
    record: typeof item === 'object' && item !== null && 'grid' in item ? item : { grid: item },
    name: `records[${index}]`,
  }));
  return orUnknown(budget, () => worksheetOf(puzzle, named, options, budget));
}

/** Throws `GaveUp`. */
export async function worksheetOf(
  puzzle: PuzzleName,
  records: Iterable<NamedRecord>,
  { title, columns, key = true, wrap = true, onNote }: WorksheetOptions,
  budget: Budget,
): Promise<Worksheet> {
  if (columns !== undefined) requireInteger('columns', columns, 1, MOST_COLUMNS_ASKED);
  if (onNote !== undefined && typeof onNote !== 'function') throw badArgument('onNote', 'a function', onNote);
  // The solvers come with the topics, and no other drawing needs them.
  const topics = await import('./exercise.js');
  const topic = topics[`${puzzle}Topic`](requireBoolean('wrap', wrap));
  const page = new Typesetter(topic, requireTitle(title) ?? topic.title, requireBoolean('key', key), columns);
  for (const { record, name } of records) {
    if (budget.due) await budget.pause('solving');
    const exercise = await exerciseOf(topic, { record, name }, budget);
    if (exercise.solvedAlready) {
      onNote?.(`${name}: left out, since it is solved already`);
      continue;
    }
    if (exercise.corrected) onNote?.(`${name}: its answer is wrong or incomplete, so the key has a right one instead`);
    await budget.run(page.add(exercise, record.id));
  }
  if (page.count === 0) throw new GridwrightError('empty', 'there is no puzzle to put on a worksheet');
  return { status: 'done', html: page.html(), puzzles: page.count };
}

async function exerciseOf(topic: Topic, { record, name }: NamedRecord, budget: Budget): Promise<Exercise> {
  try {
    return await topic.exerciseOf(record, budget);
  } catch (error) {
    if (!(error instanceof GridwrightError)) throw error;
    throw new GridwrightError(error.code, `${name}: ${error.message}`, { place: { tile: error.place.tile } });
  }
}

class Typesetter {
  count = 0;
  private readonly definitions = new Definitions();
  private readonly questions: string[] = [];
  private readonly solutions: string[] = [];
  /** Rules that only some puzzles need. */
  private readonly caveats = new Set<string>();

  constructor(
    private readonly topic: Topic,
    private readonly title: string,
    private readonly hasKey: boolean,
    private readonly columns?: number,
  ) {}

  *add({ question, solution, answer, caveat }: Exercise, id: unknown): Steps<void> {
    const { prompt } = this.topic;
    const number = `<b>${++this.count}.</b>`;
    const name =
      typeof id === 'string' || typeof id === 'number' ? ` <small>id ${escapeMarkup(String(id))}</small>` : '';
    const blank = prompt ? `<p class="blank">${prompt}:</p>` : '';
    const columns = this.columns ?? columnsFor(question, TILE.LEAST, MOST_COLUMNS.QUESTIONS);
    this.questions.push(yield* this.figure(question, columns, number + name, blank));
    if (caveat) this.caveats.add(caveat);
    if (answer === null) this.caveats.add('A puzzle may have no solution: if so, say why.');
    if (!this.hasKey) return;
    const keyColumns = columnsFor(solution, TILE.LEAST_IN_KEY, MOST_COLUMNS.KEY);
    this.solutions.push(yield* this.figure(solution, keyColumns, number, `<p>${answer ?? 'No solution'}</p>`));
  }

  html(): string {
    const { rules, samples = [], remark } = this.topic;
    const title = escapeMarkup(this.title);
    const items = samples.map(
      ({ picture, meaning }) => `<li>${svgOfTile(picture, TILE_PIXELS, PRINT_PALETTE)}${meaning}</li>`,
    );
    const list = items.length > 0 ? `<ul>${items.join('\n')}</ul>` : '';
    // White space between the figures would take room, and break their rows.
    const section = (name: string, head: string, figures: string[]): string =>
      `<section class="${name}"><header>${head}</header>${figures.join('')}</section>`;
    return [
      `<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>${title}</title>`,
      `<style>\n${STYLE}\n</style>\n</head>\n<body>`,
      `<svg width="0" height="0" style="position: absolute" aria-hidden="true">${this.definitions}</svg>`,
      section('puzzles', `<h1>${title}</h1><p>${[...rules, ...this.caveats].join(' ')}</p>${list}`, this.questions),
      ...(this.hasKey ? [section('key', `<h1>${title}: answers</h1><p>${remark}</p>`, this.solutions)] : []),
      '</body>\n</html>\n',
    ].join('\n');
  }

  private *figure(picture: Picture, columns: number, caption: string, below: string): Steps<string> {
    const svg = yield* svgElement(bare(picture), TILE_PIXELS, PRINT_PALETTE, this.definitions);
    const width = (tileWidthAt(picture, columns) * sheetFor(bare(picture), TILE_PIXELS).width) / TILE_PIXELS;
    const scaled = svg.replace('<svg ', `<svg style="width: ${width.toFixed(1)}mm" `);
    const share = Math.floor(1000 / columns) / 10;
    return `<figure style="width: ${share}%"><figcaption>${caption}</figcaption>${scaled}${below}</figure>`;
  }
}

/** The rules take the place of the legend. */
function bare(picture: Picture): Picture {
  return { ...picture, legend: [] };
}

function tileWidthAt(picture: Picture, columns: number): number {
  const { width, height } = sheetFor(bare(picture), TILE_PIXELS);
  const scale = Math.min((PAGE.WIDTH / columns - PAGE.GAP) / width, PAGE.HEIGHT / height);
  return Math.min(TILE.MOST, scale * TILE_PIXELS);
}

function columnsFor(picture: Picture, leastTile: number, most: number): number {
  let columns = most;
  // A tall grid is held back by the page's height, and gains nothing by more room to its side.
  while (columns > 1 && tileWidthAt(picture, columns) < Math.min(leastTile, tileWidthAt(picture, 1))) columns--;
  return columns;
}
