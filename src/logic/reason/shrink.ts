export { minimalUnsatisfiableSet as shrink } from './mus.js';
