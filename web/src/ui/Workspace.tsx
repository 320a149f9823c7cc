import type { ComponentChildren, VNode } from 'preact';
import { Board, type BoardProps } from '../board/Board.js';
import { importFile, importText } from '../state/files.js';
import { notices } from '../state/notices.js';
import type { Session } from '../state/session.js';
import { FileBar } from './FileBar.js';
import { isForPuzzle, useDocumentEvent } from './hooks.js';

interface WorkspaceProps extends Omit<BoardProps, 'children'> {
  readonly session: Session;
  readonly tools: ComponentChildren;
  /** How to use the tool in hand. */
  readonly tip: string;
  readonly overlay?: ComponentChildren;
  /** The side panel. */
  readonly children: ComponentChildren;
  /** Takes pasted text for itself by returning true. Any other is opened as a new grid. */
  onPaste?(text: string): boolean;
}

const CANNOT_OPEN = "That can't be opened";

/** The frame that every puzzle's view fills in. */
export function Workspace({ session, tools, tip, overlay, children, onPaste, ...board }: WorkspaceProps): VNode {
  board.viewport.follow(board.picture, session.origin);

  const receive = (data: DataTransfer | null, claim?: (text: string) => boolean): Promise<void> =>
    notices.attempt(CANNOT_OPEN, async () => {
      // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
      const [text, file] = [data?.getData('text/plain'), data?.files[0]];
      if (file && (!text || file.type !== 'image/png')) await importFile(session, file);
      else if (text && !claim?.(text)) importText(session, text);
    });
  useDocumentEvent('paste', (event) => {
    if (!isForPuzzle(event)) return;
    event.preventDefault();
    receive(event.clipboardData, onPaste);
  });
  useDocumentEvent('dragover', (event) => event.preventDefault());
  useDocumentEvent('drop', (event) => {
    if (!isForPuzzle(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.querySelector('dialog')?.close();
    receive(event.dataTransfer);
  });
  useDocumentEvent('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !isForPuzzle(event) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) session.redo();
    else session.undo();
  });

  return (
    <main class="workspace">
      <FileBar session={session} picture={board.picture} />
      <div class="work">
        <div class="stage">
          <div class="tools">{tools}</div>
          <p class="caption">{session.caption ?? tip}</p>
          <Board {...board}>{overlay}</Board>
        </div>
        <div class="panel">{children}</div>
      </div>
    </main>
  );
}
