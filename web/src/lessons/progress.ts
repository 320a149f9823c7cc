import { Preference } from '../state/preference.js';
import { quietly } from '../state/save.js';

/** The levels that have been passed, kept as `{ "ID": AREA }` with the least area that passed each. */
class Progress extends Preference {
  areaOf(id: string): number | undefined {
    const area = this.areas[id];
    return typeof area === 'number' ? area : undefined;
  }

  pass(id: string, area: number): void {
    if (area < (this.areaOf(id) ?? Infinity)) this.set(JSON.stringify({ ...this.areas, [id]: area }));
  }

  private get areas(): Readonly<Record<string, unknown>> {
    return { ...quietly(() => JSON.parse(this.value ?? '{}')) };
  }
}

export const progress = new Progress('lessons');
