import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { shorten, visible } from "../../base/visible.ts";
import type { StudentLine } from "../api.ts";
import type { Desk } from "./commands.ts";
import { CONCERNS, settled, WORDS } from "./words.ts";

/** In pixels. Rows are all of one height, so that only those in view need be drawn. */
const ROW = 48;

export function StudentList({ store }: Desk): JSX.Element {
  const { view, filter, search, selected, queued } = store.state;
  const { listed } = store;
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const position = listed.findIndex(({ id }) => id === selected);

  useLayoutEffect(() => {
    const rows = scroller.current;
    if (!rows || position < 0) return;
    const lowest = (position + 2) * ROW - rows.clientHeight;
    rows.scrollTop = Math.min(Math.max(rows.scrollTop, lowest), (position - 1) * ROW);
    setTop(rows.scrollTop);
  }, [position]);

  const waiting = view?.students.filter(({ concerns }) => concerns.length > 0).length ?? 0;
  const first = Math.max(0, Math.floor(top / ROW) - 5);
  return (
    <nav id="list" aria-label={WORDS.students}>
      <input
        id="search"
        type="search"
        autocomplete="off"
        placeholder={WORDS.search}
        aria-label={WORDS.search}
        value={search}
        onInput={({ currentTarget }) => store.narrow({ search: currentTarget.value })}
      />
      <select
        id="filter"
        aria-label={WORDS.show}
        value={filter}
        onChange={({ currentTarget }) => store.narrow({ filter: currentTarget.value, search: "" })}
      >
        <option value="queue">{`${WORDS.queue} (${waiting})`}</option>
        <option value="everyone">{`${WORDS.everyone} (${view?.students.length ?? 0})`}</option>
        <optgroup label={WORDS.mistakes}>
          {view?.mistakes.map(({ id, title, students }) => (
            <option key={id} value={id}>{`${shorten(title, 90)} (${students.length})`}</option>
          ))}
        </optgroup>
      </select>
      {queued.size > 0 && (
        <label id="progress">
          {settled(queued.size - waiting, queued.size)}
          <progress max={queued.size} value={queued.size - waiting} />
        </label>
      )}
      <div class="rows" ref={scroller} onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}>
        <ol style={{ height: `${listed.length * ROW}px` }}>
          {listed.slice(first, first + Math.ceil(screen.height / ROW) + 10).map((line, index) => (
            <li key={line.id} style={{ top: `${(first + index) * ROW}px`, height: `${ROW}px` }}>
              <button
                type="button"
                tabIndex={-1}
                aria-current={line.id === selected}
                onClick={() => store.select(line.id)}
              >
                <Summary line={line} />
              </button>
            </li>
          ))}
        </ol>
      </div>
    </nav>
  );
}

function Summary({ line: { id, name, score, tone, verdict, late, concerns } }: { line: StudentLine }): JSX.Element {
  const [concern] = concerns;
  const facts = concern
    ? [CONCERNS[concern.kind]]
    : [name && visible(id), score === undefined && verdict, late && WORDS.late];
  return (
    <>
      <b>{name || visible(id)}</b>
      <span class={`tag ${concern ? "blocked" : tone === "fail" ? "accent" : tone}`}>
        {score ?? (concern ? "?" : "–")}
      </span>
      <small class="soft">{facts.filter(Boolean).join(" · ") || verdict}</small>
    </>
  );
}
