import { useLayoutEffect, useState } from 'preact/hooks';

/** Something that lives outside the components and tells them when it changes. */
export class Store {
  private readonly listeners = new Set<() => void>();

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected changed(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Renders the calling component again whenever the store changes. */
export function useStore<Watched extends Store>(store: Watched): Watched {
  const [, refresh] = useState({});
  useLayoutEffect(() => store.subscribe(() => refresh({})), [store]);
  return store;
}
