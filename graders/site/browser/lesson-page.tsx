import DOMPurify from "dompurify";
import { marked } from "marked";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { ticketOf } from "../../practice/ticket.ts";
import { explanationsOf } from "../../report/outline.ts";
import type { CheckResult, SourceLocation } from "../../schemas/report.generated.ts";
import type { SiteLesson } from "../course-data.ts";
import type { Task } from "./grader/messages.ts";
import type { GraderLine } from "./grader-line.ts";
import { keep, read } from "./kept.ts";
import { Results, type Shown } from "./results.tsx";
import type { Words } from "./words.ts";
import { type Place, WorkPane } from "./work-pane.tsx";
import { Workspace } from "./workspace.ts";

interface Props {
  readonly lesson: SiteLesson;
  readonly grader: GraderLine;
  readonly words: Words;
}

export function LessonPage({ lesson, grader, words }: Props): JSX.Element {
  const { lang } = words;
  const starters = Object.keys(lesson.starters);
  const starter = starters.find((each) => each === read("starter")) ?? starters[0] ?? "python";
  const workspace = useMemo(() => new Workspace(lesson, starter), [starter]);
  const [shown, setShown] = useState<Shown>({});
  const [isReady, setReady] = useState(false);
  const [place, setPlace] = useState<Place>();
  const assignment = useMemo(() => DOMPurify.sanitize(marked(lesson.assignment[lang], { async: false })), [lang]);

  // At once: any later, it could wipe out a grade that has just begun.
  useLayoutEffect(() => {
    setShown({});
    setReady(false);
    setPlace(undefined);
    // A failure is shown when it stops a job.
    const ready = (): void => setReady(true);
    grader.prepare(lesson.id, workspace.isPython ? "python" : "javascript").then(ready, ready);
  }, [workspace]);

  async function carryOut(task: Task): Promise<void> {
    if (shown.running) return;
    const files = workspace.saved;
    const isGrade = task.op === "grade";
    setShown((old) => ({ ...(isGrade ? {} : old), running: task.op, aside: undefined, statuses: {} }));
    const outcome = await grader.run({ task, lesson: lesson.id, lang, files }, (check, status) =>
      setShown((old) => ({ ...old, statuses: { ...old.statuses, [check]: status } })),
    );
    if (!isGrade || !("report" in outcome)) return setShown((old) => ({ ...old, running: undefined, aside: outcome }));
    const { score, maxScore, passed, partial } = outcome.report;
    keep("score", lesson.id, { score, maxScore, passed, partial });
    setShown({ report: outcome.report, graded: JSON.stringify(files) });
  }

  const goTo = (location: SourceLocation, takesFocus = true): void =>
    setPlace({ ...workspace.placeOf(location), takesFocus });
  const replay = (check: CheckResult): void => {
    if (check.location) goTo(check.location, false);
    void carryOut({ op: "replay", ticket: ticketOf(check) });
  };

  const marks = useMemo(
    () =>
      (shown.report ? explanationsOf(shown.report) : []).flatMap(({ check, number, problem }) => {
        const actions = number ? [{ name: words.replay, apply: () => replay(check) }] : [];
        return check.location ? { ...workspace.placeOf(check.location), message: problem.join(" "), actions } : [];
      }),
    [shown.report],
  );

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void carryOut({ op: event.shiftKey ? "run" : "grade" });
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const isStale = shown.graded !== undefined && shown.graded !== JSON.stringify(workspace.saved);
  const closeAside = (): void => setShown((old) => ({ ...old, aside: undefined }));
  return (
    <main class="lesson">
      <section class="assignment" aria-label={words.assignment}>
        <details open>
          <summary>{words.assignment}</summary>
          <p class="soft">{words.noCommands}</p>
          <div class="prose" dangerouslySetInnerHTML={{ __html: assignment }} />
        </details>
      </section>
      <WorkPane
        key={starter}
        {...{ lesson, starter, workspace, words, marks, place, carryOut }}
        isBusy={!!shown.running}
      />
      <Results {...{ lesson, shown, words, isReady, isStale, carryOut, replay, goTo, closeAside }} />
    </main>
  );
}
