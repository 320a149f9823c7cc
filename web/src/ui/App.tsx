import type { VNode } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import type { Puzzle } from '../puzzles/puzzle.js';
import { type Desk, DeskContext } from '../state/desk.js';
import { notices } from '../state/notices.js';
import type { Session } from '../state/session.js';
import { useStore } from '../state/store.js';
import { Button, IconButton } from './Button.js';
import { Icon } from './Icon.js';
import { Problem } from './Panel.js';
import { themes } from './theme.js';

export function App({ desk }: { readonly desk: Desk }): VNode {
  const { session, puzzles, isGuest } = useStore(desk);
  const { other } = useStore(themes);
  useEffect(() => {
    document.title = `${session.puzzle.name} · Gridwright`;
  }, [session]);
  return (
    <DeskContext.Provider value={desk}>
      <header class="masthead">
        <h1>
          <img src="./icon.svg" alt="" width={26} height={26} />
          <span>Gridwright</span>
        </h1>
        <nav aria-label="Puzzles">
          {puzzles.map((puzzle) => (
            <Tab key={puzzle.id} {...puzzle} current={puzzle === session.puzzle} />
          ))}
        </nav>
        <IconButton icon="theme" label={`Switch to the ${other} theme`} onClick={() => themes.switch()} />
      </header>
      {isGuest && (
        <aside class="guest" aria-label="Shared puzzle">
          <span>
            This came from a link<span class="aside">, and lasts as long as this tab. Your own work is untouched</span>.
          </span>
          <Button label="Make it mine" onClick={() => desk.adoptGuest()} />
          <Button label="Back to my work" onClick={() => location.assign(`#${session.puzzle.id}`)} />
        </aside>
      )}
      <Page key={session} session={session} />
      <NoticeBox />
    </DeskContext.Provider>
  );
}

function Tab({
  id,
  name,
  shortName,
  current,
}: Pick<Puzzle, 'id' | 'name' | 'shortName'> & { current: boolean }): VNode {
  return (
    <a href={`#${id}`} aria-current={current ? 'page' : undefined} aria-label={name} data-short={shortName}>
      <span>{name}</span>
    </a>
  );
}

function Page({ session }: { readonly session: Session }): VNode {
  const { puzzle } = useStore(session);
  const [error, reset] = useErrorBoundary();
  if (!error) return <puzzle.View session={session} />;
  const recover = (): void => {
    if (session.canUndo) session.undo();
    else session.open(puzzle.examples[0].state());
    reset();
  };
  return (
    <main class="crash">
      <h2>Something went wrong</h2>
      <Problem error={error} />
      <Button label={session.canUndo ? 'Go back a step' : 'Open an example'} look="primary" onClick={recover} />
    </main>
  );
}

function NoticeBox(): VNode {
  const { current } = useStore(notices);
  return (
    <aside class="notices" aria-label="Messages" aria-live="polite">
      {current && (
        <div class={`notice ${current.kind}`} role={current.kind === 'error' ? 'alert' : undefined}>
          <Icon name={current.kind === 'error' ? 'alert' : 'check'} />
          <div>
            <p>{current.text}</p>
            {current.excerpt && <pre>{current.excerpt}</pre>}
          </div>
          <IconButton icon="close" label="Dismiss" onClick={() => notices.dismiss()} />
        </div>
      )}
    </aside>
  );
}
