import type { JSX } from "preact";
import { visible } from "../../base/visible.ts";
import type { HistoryLine, Ruling } from "../api.ts";
import type { Desk } from "./commands.ts";
import { CONCERNS, WORDS } from "./words.ts";

interface Props {
  readonly desk: Desk;
  readonly lines: readonly HistoryLine[];
}

export function History({ desk, lines }: Props): JSX.Element {
  const { edits } = desk;
  const button = (label: string, action: "undo" | "redo", edit: string): JSX.Element => (
    <button type="button" class="plain" onClick={() => edits.watch(edits.revert(action, edit))}>
      {label}
    </button>
  );
  return (
    <section id="history" class="card">
      <h2>{WORDS.decisions}</h2>
      <ul>
        {lines.map(({ id, sharedEdit, ruling, reason, source, state }) => (
          <li key={id} class={state === "stands" ? undefined : "past"}>
            <div>
              <p>{[inWords(ruling, desk), reason].filter(Boolean).join(" — ")}</p>
              <small class="soft">{state === "stands" ? source : `${WORDS[state]} · ${source}`}</small>
            </div>
            {state === "stands" && button(WORDS.undo, "undo", id)}
            {state === "stands" && sharedEdit && button(WORDS.undoForAll, "undo", sharedEdit)}
            {state === "undone" && button(WORDS.redo, "redo", id)}
          </li>
        ))}
      </ul>
    </section>
  );
}

function inWords(ruling: Ruling, { store }: Desk): string {
  switch (ruling.kind) {
    case "score":
      return `${WORDS.setScore}: ${ruling.score}`;
    case "adjust":
      return `${WORDS.adjust}: ${ruling.points > 0 ? "+" : ""}${ruling.points}`;
    case "manual":
      return `${store.state.view?.manual.find(({ id }) => id === ruling.item)?.title ?? ruling.item}: ${ruling.points}`;
    case "comment":
      return ruling.text;
    case "line-comment":
      return `${visible(ruling.file)}:${ruling.line} ${ruling.text}`;
    case "due":
      return `${WORDS.extension}: ${ruling.due}`;
    case "entry":
      return `${WORDS.otherFile}: ${visible(ruling.file)}`;
    case "replacement":
      return `${WORDS.replacement}: ${visible(ruling.path.split(/[\\/]/).at(-1) ?? "")}`;
    case "seen":
      return `${WORDS.seen}: ${Object.entries(CONCERNS).find(([kind]) => kind === ruling.concern)?.[1] ?? ""}`;
  }
}
