import type { JSX } from "preact";
import { CommandButton } from "./command-button.tsx";
import { COMMANDS, type Desk } from "./commands.ts";
import { WORDS } from "./words.ts";

export function TopBar(desk: Desk): JSX.Element {
  const { store } = desk;
  const { view, lesson, by, unsaved, lastSaved, failures, trouble } = store.state;
  const alerts = [...failures, ...(trouble ? [trouble] : [])];
  return (
    <header id="top">
      <b>toolgrade</b>
      <select
        id="assignment"
        aria-label={WORDS.assignment}
        value={lesson}
        onChange={({ currentTarget }) => store.openLesson(currentTarget.value)}
      >
        {view?.assignments.map(({ id, title, waiting }) => (
          <option key={id} value={id}>
            {waiting > 0 ? `${title} (${waiting})` : title}
          </option>
        ))}
      </select>
      <a href={`pages/${encodeURIComponent(lesson)}/index.html`}>{WORDS.dashboard}</a>
      {view?.hasTerm && <a href="pages/index.html">{WORDS.term}</a>}
      {view?.sandboxed === false && <span class="tag fail">{WORDS.notSandboxed}</span>}
      <span id="status" role="status" class={unsaved > 0 ? "skipped" : "pass"}>
        {unsaved > 0 ? WORDS.saving : lastSaved}
      </span>
      <CommandButton command={COMMANDS.undo} desk={desk} />
      <label>
        {WORDS.signedBy}
        <input id="by" value={by} onInput={({ currentTarget }) => store.change({ by: currentTarget.value })} />
      </label>
      <CommandButton command={COMMANDS.help} desk={desk} />
      {alerts.length > 0 && (
        <div id="trouble" class="notice fail" role="alert">
          <div>
            {alerts.map((alert) => (
              <p key={alert}>{alert}</p>
            ))}
          </div>
          <button type="button" hidden={failures.length === 0} onClick={() => store.change({ failures: [] })}>
            {WORDS.close}
          </button>
        </div>
      )}
    </header>
  );
}
