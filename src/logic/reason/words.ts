export type { Step } from './step.js';
