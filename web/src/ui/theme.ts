import type { Theme } from 'gridwright/draw';
import { quietly } from '../state/save.js';
import { Store } from '../state/store.js';

const KEY = 'gridwright/theme';

/** The theme follows the system's until the user picks the other one. */
class Themes extends Store {
  private readonly systemDark = matchMedia('(prefers-color-scheme: dark)');
  private chosen = quietly(() => localStorage.getItem(KEY));

  constructor() {
    super();
    this.systemDark.addEventListener('change', () => this.apply());
    this.apply();
  }

  get current(): Theme {
    return this.chosen === 'light' || this.chosen === 'dark' ? this.chosen : this.system;
  }

  get other(): Theme {
    return this.current === 'dark' ? 'light' : 'dark';
  }

  switch(): void {
    const chosen = this.other === this.system ? 'system' : this.other;
    this.chosen = chosen;
    quietly(() => localStorage.setItem(KEY, chosen));
    this.apply();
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
