import type { Theme } from 'gridwright/draw';
import { Preference } from '../state/preference.js';
import { Store } from '../state/store.js';

/** The theme follows the system's until the user picks the other one. */
class Themes extends Store {
  private readonly systemDark = matchMedia('(prefers-color-scheme: dark)');
  private readonly chosen = new Preference('theme');

  constructor() {
    super();
    this.systemDark.addEventListener('change', () => this.apply());
    this.chosen.subscribe(() => this.apply());
    this.apply();
  }

  get current(): Theme {
    const { value } = this.chosen;
    return value === 'light' || value === 'dark' ? value : this.system;
  }

  get other(): Theme {
    return this.current === 'dark' ? 'light' : 'dark';
  }

  switch(): void {
    this.chosen.set(this.other === this.system ? 'system' : this.other);
  }

  private get system(): Theme {
    return this.systemDark.matches ? 'dark' : 'light';
  }

  private apply(): void {
    document.documentElement.dataset.theme = this.current;
    this.changed();
  }
}

export const themes = new Themes();
