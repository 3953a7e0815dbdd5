import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly label: string;
  /** Names what is shown, so that something new is shown from its top. Undefined closes the panel. */
  readonly showing: string | undefined;
  readonly onClose: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
  readonly children: ComponentChildren;
}

/** A modal panel at the side. Escape closes it, and so does a click that both begins and ends outside it. */
export function Panel({ label, showing, onClose, onKeyDown, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  /** Where the last click began. Nowhere, until one begins after the panel has opened. */
  const pressed = useRef<"inside" | "outside" | undefined>(undefined);

  useLayoutEffect(() => {
    const panel = dialog.current;
    if (showing === undefined) {
      pressed.current = undefined;
      return panel?.close();
    }
    if (!panel?.open) panel?.showModal();
    panel?.scrollTo(0, 0);
  }, [showing]);

  const sideOf = ({ clientX }: MouseEvent): "inside" | "outside" =>
    clientX < (dialog.current?.getBoundingClientRect().left ?? 0) ? "outside" : "inside";

  /** The first half of a double click opened the panel. The second lands on whatever is now under the pointer. */
  const isLeftOver = (event: MouseEvent): boolean => event.detail > 1 && pressed.current === undefined;

  function press(event: MouseEvent): void {
    if (isLeftOver(event)) event.preventDefault();
    else pressed.current = sideOf(event);
  }

  function click(event: MouseEvent): void {
    if (isLeftOver(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === dialog.current && pressed.current === "outside" && sideOf(event) === "outside") {
      onClose();
    }
  }

  return (
    <dialog
      ref={dialog}
      aria-label={label}
      onMouseDown={press}
      onClickCapture={click}
      onKeyDown={onKeyDown}
      onClose={() => dialog.current?.open || onClose()}
    >
      <div>{children}</div>
    </dialog>
  );
}
