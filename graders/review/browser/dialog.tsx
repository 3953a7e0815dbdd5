import type { ComponentChildren, JSX, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf, type Store } from "./store.ts";
import { WORDS } from "./words.ts";

interface Props {
  readonly store: Store;
  readonly title: string;
  /** Absent where there is nothing to save. */
  readonly onSave?: (field: (name: string) => string, data: FormData) => Promise<void>;
  readonly saveLabel?: string;
  readonly children: ComponentChildren;
}

/** It closes once its edit is on disk. If that is refused, it says why and keeps what was typed. */
export function Dialog({ store, title, onSave, saveLabel = WORDS.save, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const isSaving = useRef(false);
  const [error, setError] = useState("");

  useLayoutEffect(() => {
    dialog.current?.showModal();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  }, []);

  function close(): void {
    if (!dialog.current?.isConnected) return;
    // This gives the focus back to where it was.
    dialog.current.close();
    store.change({ form: undefined });
  }

  async function submit(event: TargetedEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (isSaving.current) return;
    const data = new FormData(event.currentTarget);
    isSaving.current = true;
    try {
      await onSave?.((name) => String(data.get(name) ?? "").trim(), data);
      close();
    } catch (refusal) {
      if (dialog.current?.isConnected) setError(messageOf(refusal));
      else store.change({ failures: [...store.state.failures, `${title}: ${messageOf(refusal)}`] });
    }
    isSaving.current = false;
  }

  return (
    <dialog ref={dialog} aria-label={title} onCancel={close}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        {error && (
          <p class="notice fail" role="alert">
            {error}
          </p>
        )}
        <footer>
          <button type="button" onClick={close}>
            {onSave ? WORDS.cancel : WORDS.close}
            <kbd>Esc</kbd>
          </button>
          {onSave && (
            <button type="submit" class="primary">
              {store.state.unsaved > 0 ? WORDS.saving : saveLabel}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
