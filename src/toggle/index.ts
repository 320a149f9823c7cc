export type { Progress, RunOptions, Unknown } from '../grid/budget.js';
export { GridwrightError, type Witness } from '../grid/error.js';
export type { Grid, GridInput, Tile } from '../grid/grid.js';
export type { ReadOptions } from '../grid/read/index.js';
export type { PuzzleSet } from '../grid/series.js';
export { parseAnswer } from './answer.js';
export { type Best, best } from './best.js';
export { check, type ToggleVerdict as Verdict } from './check.js';
export {
  type GeneratedToggle as Generated,
  generate,
  generateSet,
  type ToggleGenerateOptions as GenerateOptions,
  type ToggleSetOptions as GenerateSetOptions,
} from './generate.js';
export { hint, type ToggleHint as Hint } from './hint.js';
export { apply, type Moves, steps } from './moves.js';
export { findSolution, solve, type ToggleSolveResult as SolveResult } from './solve.js';
export { format, parse } from './syntax.js';
export { type ToggleTestOptions as TestOptions, type ToggleTestResult as TestResult, test } from './test.js';
