// What a replay, a typed request or a run showed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { labelled } from "../../report/evidence.ts";
import { evidenceList } from "../../report/html.ts";
import { explanationsOf } from "../../report/outline.ts";
import type { Scene } from "../../report/scene.ts";
import { stagesOf, type Trial } from "../../report/trial.ts";
import type { Outcome } from "./grader/messages.ts";
import { Markup } from "./markup.tsx";
import type { Words } from "./words.ts";

export function Aside({ outcome, words, close }: { outcome: Outcome; words: Words; close(): void }): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const title = "trial" in outcome ? words.way : "scene" in outcome ? words.output : words.results;
  // So that a screen reader reads it. One who is typing stays in the editor.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".editor")) card.current?.focus({ preventScroll: true });
  }, [outcome]);
  return (
    <section id="aside" class="card explanation" ref={card} tabIndex={-1} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <button type="button" onClick={close}>
          {words.close}
        </button>
      </div>
      {"trial" in outcome && <Way trial={outcome.trial} words={words} />}
      {"scene" in outcome && <Printed scene={outcome.scene} />}
      {"report" in outcome &&
        (outcome.report.passed ? (
          <p class="notice pass">{words.right}</p>
        ) : (
          explanationsOf(outcome.report).map(({ check, problem, rows }) => (
            <div key={check.id}>
              <p>{problem.join(" ")}</p>
              <Markup of={evidenceList(rows)} />
            </div>
          ))
        ))}
      {"failure" in outcome && (
        <div class="notice blocked" role="alert">
          <p>{outcome.isExplained ? "" : words.notGraded}</p>
          <p>{outcome.failure}</p>
        </div>
      )}
    </section>
  );
}

function Way({ trial, words }: { trial: Trial; words: Words }): JSX.Element {
  const { fault, lang } = trial;
  return (
    <>
      <ol class="stages">
        {(trial.kind === "ran" ? stagesOf(trial) : []).map(([heading, rows]) => (
          <li key={heading}>
            <h3>{heading}</h3>
            <Markup of={evidenceList(labelled(rows, lang))} />
          </li>
        ))}
      </ol>
      <div class={`notice ${fault ? "fail" : "pass"}`}>
        <strong>{fault?.problem ?? words.right}</strong>
        <p>{fault?.hint}</p>
      </div>
    </>
  );
}

function Printed({ scene: { turns, notes, failed } }: { scene: Scene }): JSX.Element {
  return (
    <>
      <pre>{turns.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)).join("\n")}</pre>
      {notes.map((note) => (
        <p key={note} class={`notice ${failed ? "fail" : "accent"}`}>
          {note}
        </p>
      ))}
    </>
  );
}
