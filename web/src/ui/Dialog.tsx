import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './Button.js';

interface DialogProps {
  readonly title: string;
  readonly children: (close: () => void) => ComponentChildren;
  onClose(): void;
}

/** The browser's own modal dialog, which traps the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, children, onClose }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} closedby="any">
      <div class="dialog-title">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      {children(close)}
    </dialog>
  );
}
