export type { Progress, RunOptions, Unknown } from '../grid/budget.js';
export { GridwrightError } from '../grid/error.js';
export type { Grid, GridInput, Tile } from '../grid/grid.js';
export type { ReadOptions } from '../grid/read/index.js';
export type { PuzzleSet } from '../grid/series.js';
export { type Answer, type FullAnswer, parseAnswer } from './answer.js';
export type { WrapOptions } from './board.js';
export { check, type EnemyVerdict as Verdict } from './check.js';
export { type DistanceField as Field, field } from './field.js';
export {
  type EnemyGenerateOptions as GenerateOptions,
  type EnemySetOptions as GenerateSetOptions,
  type GeneratedBoard as Generated,
  generate,
  generateSet,
} from './generate.js';
export { closestEnemy, type Direction, type EnemySolveResult as SolveResult, solve } from './solve.js';
export { format, parse } from './syntax.js';
export { type EnemyTestOptions as TestOptions, type EnemyTestResult as TestResult, test } from './test.js';
