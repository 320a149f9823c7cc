import { focusBoard } from '../board/Board.js';

/**
 * When the control with the focus leaves the page, a browser starts again from the top. This hands the focus to the
 * section that held the control, or else to the board. Not to another button, which a second Enter would press.
 */
export function keepFocus(root: HTMLElement): void {
  let path: EventTarget[] = [];
  root.addEventListener('focusin', (event) => {
    path = event.composedPath();
  });
  new MutationObserver(() => {
    const [focused, ...ancestors] = path as HTMLElement[];
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const section = ancestors.find((element) => element.isConnected && element.matches?.('section, dialog'));
    if (!section) return focusBoard();
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
