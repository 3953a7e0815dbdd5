// Runs one scenario with the lesson's own `replay`, and turns what was seen into a trial to show.
import { GraderError } from "../base/errors.ts";
import { withKeysMasked } from "../base/keys.ts";
import { type Lang, text } from "../base/text.ts";
import { withRootCause } from "../grade/causes.ts";
import { type GradeOptions, gradeSubmission, withCountedSession } from "../grade/grade.ts";
import { keysOf } from "../grade/notes.ts";
import { missingImports } from "../grade/packages.ts";
import type { Session } from "../grade/session.ts";
import { checkOf } from "../grade/settings.ts";
import type { Finding, Scenario } from "../kit/check.ts";
import { blocked } from "../kit/check.ts";
import { describeOutcome, locationOf, showToolCall } from "../kit/describe.ts";
import { MARKER } from "../kit/requests/code-probes.ts";
import type { Trial, TrialFault, TrialStep } from "../report/trial.ts";
import type { Answer } from "../runtime/program.ts";
import type { Report } from "../schemas/report.generated.ts";
import { type Ticket, ticketOf } from "./ticket.ts";

export async function tryScenario(path: string, scenario: Scenario, options: GradeOptions): Promise<Trial> {
  const { lesson, rubric, lang } = options;
  const replay = rubric.replay?.bind(rubric);
  if (!replay) throw noReplay(lesson.manifest.id);
  const trialOf = async (session: Session): Promise<Trial> => {
    if (session.kind === "unrunnable") {
      missingImports(session, [blocked(session.finding)], options);
      return { kind: "unrunnable", lang, fault: faultOf(withRootCause(session.finding, session, rubric), lang) };
    }
    const { answers, expected, setupText, transcript, finding } = await session.watch(() =>
      replay(session.grading, scenario),
    );
    const { names } = session.loaded;
    const main = names[lesson.manifest.names[0].name];
    const seesTools = lesson.manifest.names.some(({ name, kind }) => kind === "tool" && names[name]?.state === "found");
    const example = finding?.example;
    return {
      kind: "ran",
      lang,
      setupText: (setupText ?? example?.setupText)?.[lang],
      receivedAt: main?.state === "found" ? main.at : undefined,
      steps: scenario.steps.map((request, index) => stepOf(request, answers[index], seesTools, lang)),
      transcript: (transcript ?? example?.transcript)?.map((turn) => ({ ...turn, speaker: turn.speaker[lang] })),
      expected: (example?.expected ?? expected)[lang],
      actual: example?.actual?.[lang],
      fault: finding && faultOf(withRootCause(finding, session, rubric, answers.at(-1)), lang),
    };
  };
  return withCountedSession(path, options, async (session) =>
    withKeysMasked(await trialOf(session), keysOf(session.entry)),
  );
}

/** A failure that has no steps to send, or whose lesson can't replay, is shown by running its check alone. */
export async function tryTicket(path: string, ticket: Ticket, options: GradeOptions): Promise<Trial | Report> {
  const { check, steps, setup } = ticket;
  checkOf(options.lesson, check);
  if (steps && options.rubric.replay) return tryScenario(path, { steps, setup }, options);
  const report = await gradeSubmission(path, { ...options, only: [check] });
  const again = report.checks.filter(({ id }) => id === check).map(ticketOf)[0];
  return again?.steps && options.rubric.replay ? tryTicket(path, again, options) : report;
}

function stepOf(request: string, answer: Answer | undefined, seesTools: boolean, lang: Lang): TrialStep {
  if (!answer) return { request };
  const { outcome, toolCalls } = answer;
  const calls = toolCalls.map((call) => ({ text: showToolCall(call), from: call.from, at: call.at }));
  const kind = outcome.kind === "returned" || outcome.kind === "threw" ? outcome.kind : "other";
  return {
    request,
    toolCalls: seesTools || calls.length > 0 ? calls : undefined,
    alsoRan: answer.marked ? `${MARKER}()` : undefined,
    outcome: { kind, text: describeOutcome(outcome)[lang], at: locationOf(outcome) },
  };
}

function faultOf({ problem, hint, location }: Finding, lang: Lang): TrialFault {
  return { problem: problem[lang], hint: hint?.[lang], location };
}

function noReplay(lesson: string): GraderError {
  return new GraderError(
    text(
      `The lesson ${lesson} can't judge a request on its own. Grade your work, and replay a problem of the report.`,
      `课程 ${lesson} 不支持单独评判一个请求。请先评分，再重现报告里的问题。`,
      `課程 ${lesson} 不支援單獨評判一個請求。請先評分，再重現報告裡的問題。`,
    ),
  );
}
