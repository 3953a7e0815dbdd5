import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Desk } from "./commands.ts";
import { lineAt, placeOf } from "./lines.ts";
import { WORDS } from "./words.ts";

export function CodePane({ store }: Desk): JSX.Element {
  const { student, cursor, view, filter, search } = store.state;
  const pane = useRef<HTMLElement>(null);

  // Each student's code opens at its first mistake.
  useLayoutEffect(() => {
    const first = pane.current?.querySelector<HTMLElement>(".marked") ?? pane.current?.querySelector(".line");
    pane.current?.scrollTo(0, 0);
    if (!(first instanceof HTMLElement)) return;
    first.scrollIntoView({ block: "center" });
    store.change({ cursor: placeOf(first) });
  }, [student?.id]);

  useLayoutEffect(() => {
    const line = lineAt(cursor);
    line?.setAttribute("aria-current", "true");
    line?.closest("details")?.setAttribute("open", "");
    line?.scrollIntoView({ block: "nearest" });
    return () => line?.removeAttribute("aria-current");
  }, [cursor, student?.code]);

  function click({ target }: MouseEvent): void {
    const line = target instanceof Element && getSelection()?.isCollapsed && target.closest<HTMLElement>(".line");
    if (line) store.change({ cursor: placeOf(line), form: line.hasAttribute("aria-current") ? "line" : undefined });
  }

  const isQueueEmpty = filter === "queue" && search === "";
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the page's own keys move the cursor.
    <section id="code" ref={pane} tabIndex={-1} aria-label={WORDS.code} onClick={click}>
      {student?.code && <div dangerouslySetInnerHTML={{ __html: student.code }} />}
      {student?.code === "" && <p class="empty">{WORDS.noFiles}</p>}
      {view && !store.line && <p class="empty">{isQueueEmpty ? WORDS.queueEmpty : WORDS.noMatch}</p>}
    </section>
  );
}
