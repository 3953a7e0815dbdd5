import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Store } from "./store.ts";
import { WORDS } from "./words.ts";

const OFFERED = 5;

interface Props {
  readonly store: Store;
  readonly label: string;
  readonly initial?: string;
}

/** The field `text`, with the earlier comments that hold the words typed so far. */
export function CommentField({ store, label, initial = "" }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const offers = useRef<HTMLDivElement>(null);
  const [text, setText] = useState(initial);
  const words = text.toLowerCase().split(/\s+/);
  const earlier = (store.state.view?.comments ?? [])
    .filter((comment) => comment !== text && words.every((word) => comment.toLowerCase().includes(word)))
    .slice(0, OFFERED);

  function onKeyDown(event: KeyboardEvent): void {
    const area = field.current;
    // With an input method, Enter and the arrows choose a character. Safari tells that only by this code.
    if (!area || event.isComposing || event.keyCode === 229) return;
    const stops = [area, ...(offers.current?.querySelectorAll("button") ?? [])];
    const at = stops.indexOf(event.target as HTMLButtonElement);
    const goesDown = event.key === "ArrowDown" && (at > 0 || area.selectionStart === area.value.length);
    const next = goesDown ? stops[at + 1] : event.key === "ArrowUp" ? stops[at - 1] : undefined;
    const saves = at === 0 && event.key === "Enter" && !event.shiftKey;
    if (next || saves) event.preventDefault();
    if (saves) area.form?.requestSubmit();
    next?.focus();
  }

  function reuse(comment: string): void {
    if (field.current) field.current.value = comment;
    field.current?.focus();
    setText(comment);
  }

  return (
    <>
      <label>
        <span>{label}</span>
        <textarea
          name="text"
          ref={field}
          rows={3}
          required
          defaultValue={initial}
          placeholder={WORDS.enterSaves}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      <div class="reuse" ref={offers} hidden={earlier.length === 0}>
        <small class="soft">
          {WORDS.reuse} <kbd>↓</kbd>
        </small>
        {earlier.map((comment) => (
          <button
            key={comment}
            type="button"
            tabIndex={-1}
            title={comment}
            onClick={() => reuse(comment)}
            onKeyDown={onKeyDown}
          >
            {comment}
          </button>
        ))}
      </div>
    </>
  );
}
