import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { visible } from "../../base/visible.ts";
import type { Concern } from "../api.ts";
import { CommandButton } from "./command-button.tsx";
import { COMMANDS, type Desk } from "./commands.ts";
import { History } from "./history.tsx";
import { Points } from "./points.tsx";
import { CONCERNS, WORDS } from "./words.ts";

const ACTIONS = ["line", "whole", "everyone", "adjust", "score", "due", "entry", "replace", "regrade"] as const;
const MOST_ALIKE = 20;

/** What settles a concern that looking alone does not. */
const REMEDIES: Partial<Record<Concern["kind"], readonly (keyof typeof COMMANDS)[]>> = {
  "not-graded": ["replace", "score"],
  "grader-failed": ["regrade", "score"],
  "missing-package": ["regrade", "score"],
  "not-loaded": ["entry", "replace"],
  lateness: ["adjust"],
};

export function MarkingPane(desk: Desk): JSX.Element {
  const { store } = desk;
  const { line, state } = store;
  const { view, student, selected } = state;
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => void pane.current?.scrollTo(0, 0), [selected]);
  const buttons = (names: readonly (keyof typeof COMMANDS)[]): JSX.Element[] =>
    names.map((name) => <CommandButton key={name} command={COMMANDS[name]} desk={desk} />);
  if (!view || !line) return <aside id="marking" />;

  const concerns = line.concerns.filter(({ kind }) => kind !== "manual-points");
  const nameOf = (id: string): string => view.students.find((each) => each.id === id)?.name || visible(id);
  return (
    <aside id="marking" ref={pane} tabIndex={-1}>
      <header class="card result">
        <div>
          <h1>{nameOf(line.id)}</h1>
          <p class="soft">
            {line.name && `${visible(line.id)} · `}
            <a href={student?.page} target="_blank" rel="noopener">
              {WORDS.ownPage}
            </a>
          </p>
        </div>
        <div>
          <p class="total">
            <b>{line.score ?? "–"}</b>/{line.outOf}
          </p>
          {line.late && <span class="tag skipped">{WORDS.late}</span>}{" "}
          <span class={`tag ${line.tone}`}>{line.verdict}</span>
        </div>
        <div id="actions">{buttons(ACTIONS)}</div>
      </header>
      {concerns.map(({ kind, what, todo, blocks }) => (
        <section key={kind + what} class="notice blocked concern">
          <p>
            <strong>{CONCERNS[kind]}</strong> {visible(what)}
          </p>
          <p class="soft">{visible(todo)}</p>
          <div>{buttons([...(blocks ? [] : (["seen"] as const)), ...(REMEDIES[kind] ?? [])])}</div>
        </section>
      ))}
      {view.manual.length > 0 && <Points key="points" desk={desk} line={line} items={view.manual} />}
      {line.concerns.length === 0 && student?.note && <p class="soft">{student.note}</p>}
      {student && student.sameProgram.length > 0 && (
        <p id="alike" class="card">
          <span class="soft">{WORDS.sameProgram} </span>
          {student.sameProgram.slice(0, MOST_ALIKE).map((id) => (
            <button key={id} type="button" class="plain" onClick={() => store.select(id)}>
              {nameOf(id)}
            </button>
          ))}
          {student.sameProgram.length > MOST_ALIKE && `+${student.sameProgram.length - MOST_ALIKE}`}
        </p>
      )}
      {student && <div key="feedback" class="feedback" dangerouslySetInnerHTML={{ __html: student.feedback }} />}
      {student && student.history.length > 0 && <History desk={desk} lines={student.history} />}
    </aside>
  );
}
