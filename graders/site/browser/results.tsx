import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { evidenceList } from "../../report/html.ts";
import { bar } from "../../report/html-page.ts";
import { STATUS_LABELS } from "../../report/labels.ts";
import { type Explanation, explanationsOf, headingOf, scoreText, verdictOf } from "../../report/outline.ts";
import type { CheckResult, Report, SourceLocation } from "../../schemas/report.generated.ts";
import type { SiteLesson } from "../course-data.ts";
import { Aside } from "./aside.tsx";
import type { Outcome, Task } from "./grader/messages.ts";
import { Markup } from "./markup.tsx";
import type { Words } from "./words.ts";

export interface Shown {
  readonly running?: Task["op"];
  /** Of the checks that have finished, while a grade is running. */
  readonly statuses?: Readonly<Record<string, CheckResult["status"]>>;
  readonly report?: Report;
  /** The files that the report is about. */
  readonly graded?: string;
  /** A replay, a run or a failure, above the report. */
  readonly aside?: Outcome;
}

interface Props {
  readonly lesson: SiteLesson;
  readonly shown: Shown;
  readonly words: Words;
  readonly isReady: boolean;
  readonly isStale: boolean;
  carryOut(task: Task): void;
  replay(check: CheckResult): void;
  goTo(location: SourceLocation): void;
  closeAside(): void;
}

export function Results(props: Props): JSX.Element {
  const { lesson, shown, words, isReady, isStale, carryOut, closeAside } = props;
  const { report, running, aside } = shown;
  const pane = useRef<HTMLElement>(null);
  const waiting = running && isReady ? words.working : isReady ? words.invitation : words.starting;
  const status = report && !running ? `${scoreText(report)}. ${verdictOf(report)}` : waiting;
  const explanations = report ? explanationsOf(report) : [];
  const forComputer = report?.checks.find(({ mistake }) => mistake === "needs-computer");

  useLayoutEffect(() => {
    if (!running) return;
    pane.current?.scrollTo(0, 0);
    // On a phone it lies below the editor.
    pane.current?.scrollIntoView({ block: "start" });
  }, [running]);

  return (
    <section class="results" ref={pane} aria-label={words.results}>
      <p id="status" role="status" class={report && !running ? "unseen" : "soft"}>
        {status}
      </p>
      {aside && <Aside outcome={aside} words={words} close={closeAside} />}
      {report && <Score {...{ report, words, isStale }} />}
      {forComputer && <p class="notice blocked">{forComputer.problem}</p>}
      {explanations
        .filter(({ number }) => number)
        .map((each) => (
          <Problem key={each.check.id} explanation={each} {...props} />
        ))}
      {explanations.every(({ number }) => !number) &&
        explanations.map((each) => <Problem key={each.check.id} explanation={each} {...props} />)}
      <Checks {...props} />
      {report?.notes.map((note) => (
        <p key={note} class="notice accent">
          {note}
        </p>
      ))}
      <form
        class="card explanation"
        onSubmit={(event) => {
          event.preventDefault();
          carryOut({ op: "try", request: String(new FormData(event.currentTarget).get("request")) });
        }}
      >
        <label for="request">{words.ownRequest}</label>
        <div class="row">
          <input
            id="request"
            name="request"
            class="grow"
            defaultValue={lesson.example}
            autocomplete="off"
            spellcheck={false}
          />
          <button type="submit">{words.send}</button>
        </div>
      </form>
    </section>
  );
}

function Score({ report, words, isStale }: { report: Report; words: Words; isStale: boolean }): JSX.Element {
  const { score, maxScore, passed, partial } = report;
  const tone = passed ? "pass" : partial ? "skipped" : "accent";
  return (
    <div class="card score">
      <div class="row">
        <p class="total grow">
          <b>{maxScore > 0 ? score : "–"}</b>
          {maxScore > 0 && `/${maxScore}`}
        </p>
        <span class={`tag ${tone}`}>{partial ? words.partly : verdictOf(report)}</span>
      </div>
      <Markup of={bar([tone, score / (maxScore || 1)])} />
      {isStale && <p class="soft">{words.changed}</p>}
    </div>
  );
}

function Problem({ explanation, words, replay, goTo }: Props & { readonly explanation: Explanation }): JSX.Element {
  const { check, number, problem, rows } = explanation;
  const { location } = check;
  return (
    <article class="card explanation">
      <h2>{headingOf(explanation, words.lang)}</h2>
      {problem.map((line) => (
        <p key={line}>{line}</p>
      ))}
      <div class="row">
        {number && (
          <button type="button" class="primary replay" onClick={() => replay(check)}>
            {words.replay}
          </button>
        )}
        {location && (
          <button type="button" onClick={() => goTo(location)}>
            {words.showLine}
          </button>
        )}
      </div>
      <Markup of={evidenceList(rows)} />
    </article>
  );
}

function Checks({ lesson, shown: { report, statuses }, words: { lang } }: Props): JSX.Element {
  return (
    <div class="card checks">
      <table>
        <tbody>
          {lesson.checks.map(({ id, title, points }) => {
            const status = report?.checks.find((check) => check.id === id)?.status ?? statuses?.[id];
            return (
              <tr key={id} data-check={id} data-status={status}>
                <td>{status ? <span class={`tag ${status}`}>{STATUS_LABELS[status][lang]}</span> : "·"}</td>
                <td>{title[lang]}</td>
                <td>
                  {status === "pass" ? points : status && status !== "skipped" ? 0 : "–"}
                  <span class="soft">{`/${points}`}</span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
