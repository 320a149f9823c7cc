import { Option } from 'commander';
import { nonEmpty } from '../../flags.js';
import { type SearchFlags, searchFlags } from './shared.js';

export interface OverFlags extends SearchFlags {
  readonly over?: string;
}

export function overFlags(): Option[] {
  const over = new Option('--over <names>', 'tell solutions apart only by these labels, such as a,b or "x*"');
  return [...searchFlags(), over.argParser(nonEmpty)];
}

const LABELS_NAMED = 4;

export function describeOver(labels: readonly string[]): string {
  return labels.length > 0 && labels.length <= LABELS_NAMED ? labels.join(', ') : `${labels.length} labels`;
}
