/** Prints a Markdown table row by row, as the figures come in. */
export function startTable(title: string, headings: readonly string[]): (...cells: string[]) => void {
  const widths = headings.map((heading, column) => Math.max(heading.length, column === 0 ? 12 : 8));
  const printRow = (...cells: string[]): void =>
    console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  printRow(...headings);
  printRow(...widths.map((width) => '-'.repeat(width)));
  return printRow;
}

export function formatTime(seconds: number): string {
  const [value, unit] = seconds >= 1 ? [seconds, 's'] : seconds >= 1e-3 ? [1e3 * seconds, 'ms'] : [1e6 * seconds, 'µs'];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

/** The time of a run that may have been stopped, or not made. */
export function formatLimited(seconds: number, limit: number): string {
  if (Number.isNaN(seconds)) return '-';
  return seconds === Infinity ? `> ${limit} s` : formatTime(seconds);
}

export function formatMemory(megabytes: number): string {
  return Number.isNaN(megabytes) ? '-' : `${Math.round(megabytes)} MB`;
}

export function formatRatio(ratio: number): string {
  return Number.isNaN(ratio) ? '-' : ratio.toFixed(1);
}
