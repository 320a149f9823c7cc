import { Option } from 'commander';
import { counted } from '../../../grid/prose.js';
import { nonEmpty } from '../../flags.js';
import { type SearchFlags, searchFlags } from './shared.js';

export interface OverFlags extends SearchFlags {
  readonly over?: string;
}

export function overFlags(): Option[] {
  const over = new Option('--over <names>', 'tell solutions apart only by these labels, such as a,b or "x*"');
  return [...searchFlags(), over.argParser(nonEmpty)];
}

/** The user's own words for the labels, if they were asked for by name. */
export function describeOver(names: string | undefined, labels: readonly string[]): string {
  return names ?? `the ${counted(labels.length, 'shown variable')}`;
}
