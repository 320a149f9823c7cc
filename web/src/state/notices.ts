import { GridwrightError } from 'gridwright/logic';
import { Store } from './store.js';

export interface Notice {
  readonly kind: 'note' | 'error';
  readonly text: string;
  /** The faulty line of a file, with a caret below it. */
  readonly excerpt?: string;
  /** It holds however the work goes on. */
  readonly lasting?: boolean;
}

const NOTE_MS = 6000;

/** Messages for the user. A note fades; an error stays until it is dismissed, outdated or followed by another. */
class Notices extends Store {
  current?: Notice;

  note(text: string): void {
    const notice = this.show({ kind: 'note', text });
    setTimeout(() => this.current === notice && this.dismiss(), NOTE_MS);
  }

  error(context: string, error: unknown, { lasting = false } = {}): void {
    this.show({ kind: 'error', text: `${context}: ${messageOf(error)}`, excerpt: excerptOf(error), lasting });
  }

  /** The work has moved on, and the message was about what went before. */
  outdate(): void {
    if (this.current && !this.current.lasting) this.dismiss();
  }

  dismiss(): void {
    this.current = undefined;
    this.changed();
  }

  /** Runs an action, and reports its failure under `context`. */
  async attempt(context: string, action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.error(context, error);
    }
  }

  private show(notice: Notice): Notice {
    this.current = notice;
    this.changed();
    return notice;
  }
}

export const notices = new Notices();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function excerptOf(error: unknown): string | undefined {
  return error instanceof GridwrightError ? error.excerpt : undefined;
}
