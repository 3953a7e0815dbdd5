// Grades in a process of its own, so that work which kills the grader kills only that one.
import { json } from "node:stream/consumers";
import { execa } from "execa";
import { GraderError, MissingPackage, messageOf, NeedsPerson } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import { type Text, text, verbatim } from "../../base/text.ts";
import { gradeSubmission } from "../../grade/grade.ts";
import type { Report } from "../../schemas/report.generated.ts";
import type { Settings } from "../folder/graded-class.ts";
import { contained, setUp } from "./setup.ts";

export interface Order {
  readonly path: string;
  readonly settings: Settings;
  readonly out: string;
  readonly sandboxed: boolean;
  readonly temporaryFolder: string;
}

type Answer =
  { readonly report: Report } | { readonly why: Text; readonly lacks?: string; readonly needsPerson: boolean };

/** It throws as `gradeSubmission` does. */
export async function gradeApart(order: Order): Promise<Report> {
  const { ipcOutput, signal, exitCode } = await execa(
    process.execPath,
    [packagePath("dist", "cli.cjs"), "grade-apart"],
    {
      input: JSON.stringify(order),
      env: { TMPDIR: order.temporaryFolder },
      stdout: "ignore",
      stderr: "ignore",
      ipc: true,
      serialization: "json",
      reject: false,
    },
  );
  const answer = ipcOutput[0] as Answer | undefined;
  if (!answer) throw new GraderError(killed(signal ?? `exit ${exitCode}`));
  if ("report" in answer) return answer.report;
  throw answer.lacks
    ? new MissingPackage(answer.why, answer.lacks)
    : new (answer.needsPerson ? NeedsPerson : GraderError)(answer.why);
}

/** The other process's side. */
export async function answerOrder(): Promise<void> {
  const answer = await carryOut((await json(process.stdin)) as Order).catch(
    (error: unknown): Answer => ({
      why: error instanceof GraderError ? error.text : verbatim(messageOf(error)),
      lacks: error instanceof MissingPackage ? error.packageName : undefined,
      needsPerson: error instanceof NeedsPerson,
    }),
  );
  await new Promise((resolve) => process.send?.(answer, resolve));
}

async function carryOut({ path, settings, out, sandboxed, temporaryFolder }: Order): Promise<Answer> {
  const setup = await setUp(settings);
  return {
    report: await gradeSubmission(path, {
      ...(await contained(setup, out, sandboxed)),
      temporaryFolder,
    }),
  };
}

const killed = (how: string): Text =>
  text(
    `Grading this work killed the grader (${how}), so the run went on without it.`,
    `评阅这份作业时评分程序被终止（${how}），已跳过它继续评分。`,
    `評閱這份作業時評分程式被終止（${how}），已略過它繼續評分。`,
  );
