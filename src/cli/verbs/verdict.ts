import type { Report } from '../task.js';

interface Judged {
  readonly valid: boolean;
  readonly message?: string;
}

export function verdictLine({ valid, message }: Judged): string {
  return (valid ? 'valid' : 'invalid') + (message ? `: ${message}` : '');
}

/** The report of every `check` verb. */
export function verdictReport(verdict: Judged, details: readonly string[] = []): Report {
  return {
    outcome: verdict.valid ? 'done' : 'wrong',
    json: () => verdict,
    text: (out) => out.line([verdictLine(verdict), ...details].join('\n')),
  };
}
