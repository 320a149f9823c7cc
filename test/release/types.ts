// A program written against the first release, which must always compile. It is never run.
// Each option is given and each field is read, with its type spelt out, so that a removed or narrowed one fails.

import type * as root from 'gridwright';
import type { ErrorCode, Grid, GridInput, Place, Progress, Size, Tile, Unknown, Witness } from 'gridwright';
import * as gridwright from 'gridwright';
import * as draw from 'gridwright/draw';
import * as enemy from 'gridwright/enemy';
import * as logic from 'gridwright/logic';
import * as toggle from 'gridwright/toggle';

/** Any value of the type. */
declare function some<Type>(): Type;
/** Compiles if the value fits the type. */
declare function is<Type>(value: Type): Type;
/** Also demands the type's optional fields, which a value would fit by lacking them. */
declare function has<Type>(): <Value extends Type>(value: Value & Declares<Value, keyof Type>) => void;
type Declares<Value, Key> = [Key] extends [keyof Value] ? unknown : never;
/** Compiles if each of the two types fits the other. */
declare function same<Type>(): <Value extends Type>(value: Value & ([Type] extends [Value] ? unknown : never)) => void;

type At = { readonly row: number; readonly col: number };
type Cells = { readonly width: number; readonly height: number; readonly cells: Uint8Array };
type Labelled = Cells & { readonly labels: ReadonlyMap<string, At> };
type Text = string | Uint8Array;
type Input = Text | readonly (string | readonly (string | number)[])[] | Cells;
type Crossing = { readonly rows: readonly [number, number]; readonly cols: readonly [number, number] };
type GaveUp = { status: 'unknown'; reason: 'timeout' | 'aborted' | 'memory' | 'solver' };
type Level = 'easy' | 'medium' | 'hard';
type Way = 'up' | 'down' | 'left' | 'right';
type Rule = { tile: At; reads: At[]; message: string };
type Step = { text: string; depth: number; tiles: At[] };
type Solution = { status: 'solved'; colors: string[]; labels?: Record<string, boolean> };
type Optional<Type> = Type | undefined;

const input = some<Input>();
const program = some<Input | Labelled>();
const text = some<Text>();
const flag = some<Optional<boolean>>();
const amount = some<Optional<number>>();
const title = some<Optional<string>>();
const seed = some<number | string>();
const tiles = some<Optional<readonly At[]>>();

/** An object with every option. A misfit, or a name that the options no longer have, fails. */
declare function options<Options>(): <Given extends Options>(given: Given & Declares<Options, keyof Given>) => Options;

const reading = { file: title, onNote: some<Optional<(note: string) => void>>() };
const running = {
  timeoutMs: amount,
  signal: some<Optional<AbortSignal>>(),
  onProgress: some<Optional<(progress: { stage: string; fraction?: number; elapsedMs: number }) => void>>(),
};
const givens = {
  given: some<Optional<Input>>(),
  set: some<Optional<Readonly<Record<string, 'red' | 'blue' | boolean>>>>(),
};
const searching = { ...givens, ...running };

export function sharedTypes(): void {
  same<At>()(some<Tile | logic.Tile | toggle.Tile | enemy.Tile>());
  same<Cells>()(some<Grid | logic.Grid | toggle.Grid | enemy.Grid>());
  same<{ width: number; height: number }>()(some<Size>());
  same<Crossing>()(some<Witness | toggle.Witness>());
  same<GaveUp>()(some<Unknown | logic.Unknown>());
  is<[GridInput, logic.GridInput, toggle.GridInput, enemy.GridInput]>([input, input, input, input]);
  has<{ stage: string; fraction?: number; elapsedMs: number }>()(some<Progress | logic.Progress | toggle.Progress>());
  options<root.ReadOptions | toggle.ReadOptions | enemy.ReadOptions>()(reading);
  options<root.RunOptions | logic.RunOptions | toggle.RunOptions>()(running);
  is<[typeof draw, typeof enemy, typeof logic, typeof toggle]>([
    gridwright.draw,
    gridwright.enemy,
    gridwright.logic,
    gridwright.toggle,
  ]);
  is<number[]>(gridwright.findSolution(input));
  is<number>(gridwright.closestEnemy(input));
  is<number>(gridwright.closestEnemy(input, { wrap: flag }));
}

export function errors(error: unknown): void {
  const codes = is<ErrorCode[]>([
    some<'ambiguous' | 'bad-argument' | 'bad-label' | 'bad-move' | 'empty' | 'file' | 'impossible' | 'not-text'>(),
    some<'player' | 'ragged' | 'solver' | 'syntax' | 'too-large' | 'unknown-symbol' | 'unsolvable' | 'wrong-size'>(),
  ]);
  const place = options<Place>()({ file: title, line: amount, column: amount, tile: some<At>(), argument: title });
  has<{ file?: string; line?: number; column?: number; tile?: At; argument?: string }>()(place);
  is<Error>(new gridwright.GridwrightError(codes[0], 'message'));
  is<Error>(new gridwright.GridwrightError(codes[0], 'message', { place, excerpt: title, witness: some<Crossing>() }));
  is<(typeof gridwright.GridwrightError)[]>([draw, enemy, logic, toggle].map((path) => path.GridwrightError));
  is<gridwright.GridwrightError>(
    some<draw.GridwrightError | enemy.GridwrightError | logic.GridwrightError | toggle.GridwrightError>(),
  );
  if (error instanceof gridwright.GridwrightError)
    has<{ name: 'GridwrightError'; code: ErrorCode; place: Place; excerpt?: string; witness?: Crossing }>()(error);
}

export function logicPrograms(): void {
  same<Labelled>()(some<logic.Program>());
  same<'red' | 'blue'>()(some<logic.Color>());
  same<Level>()(some<logic.Difficulty>());
  same<'empty' | 'copy' | 'jump' | 'not' | 'and' | 'or'>()(some<logic.EntityKind>());
  same<{ rows: number; cols: number }>()(some<logic.Offset>());
  is<logic.ProgramInput>(program);
  is<string>(logic.SYMBOLS);
  has<{ kind: logic.EntityKind; symbol: string; alias?: string; reads: readonly logic.Offset[] }>()(
    is<readonly logic.Entity[]>(logic.ENTITIES)[0],
  );
  is<logic.Program[]>([
    logic.parse(program),
    logic.parse(program, options<root.ReadOptions>()(reading)),
    logic.compile(text),
    logic.compile(text, options<logic.CompileOptions>()({ ...reading, fill: flag })),
    logic.transform(program, is<logic.Transform>(some<'rotate' | 'mirror' | 'flip'>())),
    logic.shift(program, {}),
    logic.shift(program, { rows: amount, cols: amount }),
  ]);
  is<string>(logic.format(program));
  is<Rule>(is<logic.Rule>(logic.ruleAt(program, some<At>())));
  is<logic.Rule[]>(logic.brokenRules(program, input));

  options<logic.Givens>()(givens);
  const exporting = options<logic.ExportOptions>()({ ...givens, reduced: flag });
  is<Generator<string, void>[]>([logic.dimacsChunks(program), logic.dimacsChunks(program, exporting)]);
  is<Promise<string>[]>([logic.toDimacs(program), logic.toDimacs(program, exporting)]);
}

export function logicSearches(): void {
  const search = options<logic.SearchOptions>()(searching);
  const solver = some<(dimacs: Iterable<Uint8Array>, signal: AbortSignal) => Promise<string>>();
  is<typeof solver>(is<logic.ExternalSolver>(solver));
  const solving = options<logic.SolveOptions>()({ ...searching, solver });
  is<Promise<logic.SolveResult>[]>([logic.solve(program), logic.solve(program, solving)]);
  is<logic.Solution | logic.Unsolvable | Unknown>(some<logic.SolveResult>());
  has<Solution>()(some<logic.Solution>());
  is<{ status: 'unsolvable' }>(some<logic.Unsolvable>());

  const listing = options<logic.ListOptions>()({ ...searching, limit: amount });
  is<AsyncGenerator<logic.Solution | Unknown, void>[]>([logic.list(program), logic.list(program, listing)]);

  is<Promise<logic.Verdict | Unknown>[]>([logic.check(program, null), logic.check(program, input, search)]);
  const verdict = some<Awaited<ReturnType<typeof logic.check>>>();
  if (!('status' in verdict))
    is<{ valid: boolean; complete: boolean; message: string; broken: Rule[]; brokenCount: number }>(verdict);

  is<Promise<logic.CountResult>[]>([logic.count(program), logic.count(program, search)]);
  is<logic.Count | Unknown>(some<logic.CountResult>());
  is<{ status: 'solved' | 'unsolvable'; count: string }>(some<logic.Count>());

  is<Promise<logic.ForcedResult>[]>([logic.forced(program), logic.forced(program, search)]);
  is<logic.Forced | logic.Unsolvable | Unknown>(some<logic.ForcedResult>());
  is<{ status: 'solved'; forced: string[]; unique: boolean }>(some<logic.Forced>());

  is<Promise<logic.ExplainResult>[]>([logic.explain(program), logic.explain(program, search)]);
  is<logic.Explanation | { status: 'solved' } | Unknown>(some<logic.ExplainResult>());
  is<{ status: 'unsolvable'; conflict: At[]; givens: At[]; summary: string; steps: Step[] }>(some<logic.Explanation>());
  is<Step>(some<logic.Step>());

  is<Promise<logic.HintResult>[]>([logic.hint(program), logic.hint(program, search)]);
  is<logic.Hint | logic.Mistake | { status: 'solved' | 'unsolvable'; message: string } | Unknown>(
    some<logic.HintResult>(),
  );
  is<{ status: 'hint'; tile: At; color: logic.Color; forced: boolean; difficulty: Level }>(some<logic.Hint>());
  is<{ status: 'mistake'; tiles: At[] }>(some<logic.Mistake>());
  is<{ message: string; steps: Step[] }>(some<logic.Hint | logic.Mistake>());

  const request = { width: 1, height: 1, seed };
  const wishes = { unique: flag, unsolvable: flag, difficulty: some<Optional<Level>>() };
  is<Promise<logic.GenerateResult>[]>([
    logic.generate(request),
    logic.generate(options<logic.GenerateOptions>()({ ...request, ...wishes, ...running })),
  ]);
  is<logic.Generated | Unknown>(some<logic.GenerateResult>());
  is<{ status: 'solved' | 'unsolvable'; grid: string[]; answer: string[] | null }>(some<logic.Generated>());
}

export function togglingGrid(): void {
  type Unsolvable = { status: 'unsolvable'; witness: Crossing };
  const moves = is<toggle.Moves>(some<ArrayLike<number> & Iterable<number>>());
  const read = options<toggle.ReadOptions>()(reading);
  is<Grid[]>([toggle.parse(input), toggle.parse(input, read), toggle.apply(input, moves)]);
  is<string>(toggle.format(input));
  is<(number[] | null)[]>([toggle.parseAnswer(text, input), toggle.parseAnswer(text, input, read)]);
  is<Iterable<Grid>>(toggle.steps(input, moves));
  is<number[]>(toggle.findSolution(input));

  is<{ status: 'solved'; moves: number[] } | Unsolvable>(is<toggle.SolveResult>(toggle.solve(input)));
  is<{ status: 'solved'; moves: Int32Array } | Unsolvable>(some<toggle.SolveResult<Int32Array>>());

  is<Promise<toggle.Best>[]>([toggle.best(input), toggle.best(input, options<toggle.RunOptions>()(running))]);
  is<{ moves: number[]; zeros: number; optimal: boolean }>(some<toggle.Best>());
  is<Int32Array>(some<toggle.Best<Int32Array>>().moves);

  const verdict = is<toggle.Verdict>(toggle.check(input, some<toggle.Moves | null>()));
  if (verdict.valid) is<boolean>(verdict.shortest);
  else has<{ message: string; tile?: At }>()(verdict);

  const hint = is<toggle.Hint>(toggle.hint(input));
  is<string>(hint.message);
  if (hint.status === 'hint') is<{ move: number; remaining: number; line: 'row' | 'col'; index: number }>(hint);
  else is<{ status: 'solved'; remaining: 0 } | Unsolvable>(hint);

  const request = { width: 1, height: 1, seed };
  is<toggle.Generated[]>([
    toggle.generate(request),
    toggle.generate(options<toggle.GenerateOptions>()({ ...request, length: amount, unsolvable: flag })),
  ]);
  is<{ grid: string[]; answer: number[] | null }>(some<toggle.Generated>());
}

export function closestEnemy(): void {
  const wrapping = options<enemy.WrapOptions>()({ wrap: flag });
  const read = options<enemy.ReadOptions>()(reading);
  same<Way>()(some<enemy.Direction>());
  is<Grid[]>([enemy.parse(input), enemy.parse(input, read)]);
  is<string>(enemy.format(input));
  is<number[]>([enemy.closestEnemy(input), enemy.closestEnemy(input, wrapping)]);

  is<enemy.SolveResult[]>([enemy.solve(input), enemy.solve(input, wrapping)]);
  is<{ distance: number; enemy: At | null; path: Way[] }>(some<enemy.SolveResult>());
  is<enemy.Field[]>([enemy.field(input), enemy.field(input, wrapping)]);
  is<(number | null)[][]>(some<enemy.Field>().distances);

  type FullAnswer = { distance: number; enemy?: At | null; path?: readonly Way[] };
  has<FullAnswer>()(is<enemy.FullAnswer>(some<FullAnswer>()));
  same<number | FullAnswer>()(some<enemy.Answer>());
  is<enemy.Answer[]>([enemy.parseAnswer(text), enemy.parseAnswer(text, read)]);
  is<enemy.Verdict>(enemy.check(input, some<enemy.Answer>(), wrapping));
  const verdict = is<enemy.Verdict>(enemy.check(input, 1));
  if (!verdict.valid) has<{ message: string; distance: number; tile?: At }>()(verdict);

  const request = { width: 1, height: 1, seed };
  is<enemy.Generated[]>([
    enemy.generate(request),
    enemy.generate(options<enemy.GenerateOptions>()({ ...request, wrap: flag, enemies: amount, distance: amount })),
  ]);
  is<{ grid: string[]; answer: number }>(some<enemy.Generated>());
}

export function pictures(): void {
  const colors = some<Optional<Input>>();
  const marks = { givens: tiles, conflict: tiles, broken: tiles, hint: some<Optional<At>>() };
  const toggleOverlay = { moves: some<Optional<readonly number[]>>(), witness: some<Optional<Crossing>>(), title };
  const enemyOverlay = {
    path: some<Optional<readonly Way[]>>(),
    enemy: some<Optional<At | null>>(),
    distances: some<Optional<Int32Array | readonly (readonly (number | null)[])[]>>(),
    wrap: flag,
    title,
  };
  const [picture] = is<draw.Picture[]>([
    draw.logic(program),
    draw.logic(program, options<draw.LogicOverlay>()({ colors, forced: colors, ...marks, title })),
    draw.toggle(input),
    draw.toggle(input, options<draw.ToggleOverlay>()(toggleOverlay)),
    draw.enemy(input),
    draw.enemy(input, options<draw.EnemyOverlay>()(enemyOverlay)),
  ]);

  type Layer<Kind> = { kinds: readonly Kind[]; cells: Uint8Array };
  type Offset = { rows: number; cols: number };
  has<{ width: number; height: number; title?: string; wraps: boolean; labels: ReadonlyMap<string, At> }>()(picture);
  has<{ numbers?: Int32Array; handles?: Uint8Array; focus?: At }>()(picture);
  is<Layer<{ paint: string; letter: string }>>(picture.tones);
  is<Layer<{ symbol: string; parts: readonly { figure: string; toward?: Offset }[] }>>(picture.glyphs);
  is<Layer<{ symbol: string; figures: readonly string[] }>>(picture.marks);
  has<{ hops?: Offset; accent?: string }>()(picture.glyphs.kinds[0]);
  has<{ accent?: string }>()(picture.marks.kinds[0]);
  has<{ text: string; tone?: number; glyph?: number; mark?: number }>()(picture.legend[0]);

  const theme = is<Optional<draw.Theme>>(some<Optional<'light' | 'dark'>>());
  const image = options<draw.ImageOptions>()({ tileSize: amount, theme });
  is<string[]>([draw.toSvg(picture), draw.toSvg(picture, image)]);
  is<Promise<Uint8Array>[]>([draw.toPng(picture), draw.toPng(picture, image)]);
  const terminal = options<draw.TerminalOptions>()({ color: flag, columns: amount, rows: amount });
  is<string[]>([draw.toTerminal(picture), draw.toTerminal(picture, terminal)]);

  const context = some<CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D>();
  const placement = { x: 0, y: 0, tileSize: 1 };
  const view = options<draw.View>()({ ...placement, pixelRatio: amount, theme, labels: flag });
  is<boolean[]>([draw.toCanvas(picture, context, placement), draw.toCanvas(picture, context, view)]);
}
