import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const pathOf = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));

export const read = (name) => readFileSync(pathOf(name), 'utf8');
