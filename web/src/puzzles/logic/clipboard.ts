import { asFields } from '../../state/fields.js';
import { Preference } from '../../state/preference.js';
import { quietly } from '../../state/save.js';
import type { Lift } from './selection.js';
import { packLift, unpackLift } from './state.js';

/** A tenth of the usual storage. A larger block could crowd out the saves, and is left to the system's clipboard. */
const LONGEST_KEPT = 500_000;

/** The block last copied. It outlives the tab, since a block that was cut is nowhere else. */
class Clipboard extends Preference {
  get lift(): Lift | undefined {
    return quietly(() => unpackLift(asFields(JSON.parse(this.value ?? ''), 'clipboard')));
  }

  hold(lift: Lift): void {
    this.set(JSON.stringify(packLift(lift)));
  }
}

export const clipboard = new Clipboard('clipboard', LONGEST_KEPT);
