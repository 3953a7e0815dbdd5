// The marking desk's script, which the build bundles.
import { render } from "preact";
import { element } from "../../classroom/dashboard/browser/dom.ts";
import type { Start } from "../api.ts";
import { CodePane } from "./code-pane.tsx";
import { type Desk, onKey } from "./commands.ts";
import { Edits } from "./edits.ts";
import { FORMS } from "./forms.tsx";
import { MarkingPane } from "./marking-pane.tsx";
import { Store } from "./store.ts";
import { StudentList } from "./student-list.tsx";
import { TopBar } from "./top-bar.tsx";

const POLL_MS = 2000;

const start: Start = JSON.parse(element("#start", HTMLScriptElement).text);
const store = new Store(start.by, draw);
const desk: Desk = { store, edits: new Edits(store) };

function draw(): void {
  const Form = store.state.form && FORMS[store.state.form];
  render(
    <>
      <TopBar {...desk} />
      <StudentList {...desk} />
      <CodePane {...desk} />
      <MarkingPane {...desk} />
      {Form && <Form {...desk} />}
    </>,
    element("#desk", HTMLElement),
  );
}

async function poll(): Promise<void> {
  if (!document.hidden && store.state.unsaved === 0) await store.refresh();
  setTimeout(poll, POLL_MS);
}

document.addEventListener("keydown", (event) => onKey(event, desk));
addEventListener("beforeunload", (event) => {
  store.remember();
  store.onLeave?.();
  if (store.state.unsaved > 0) event.preventDefault();
});
void poll();
