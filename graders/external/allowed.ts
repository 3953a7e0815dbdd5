// The kinds of program that an instructor allows besides Python and JavaScript source, and which one a submission is.
import { readFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { text } from "../base/text.ts";
import { type Rubric, skipped } from "../kit/check.ts";
import type { CourseConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { languageOf } from "../runtime/languages.ts";
import type { Entry, Sought } from "../runtime/submission/entry.ts";
import type { Submission } from "../runtime/submission/submission.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";

/** The course's list, or else the lesson's, with absolute toolchain folders. */
export function allowedExternals(lesson: Lesson, { programs, path }: CourseConfig): ProgramKind[] {
  const base = programs ? dirname(path ?? ".") : lesson.folder;
  const { serves, programs: own = [] } = lesson.manifest;
  const fitting = (programs ?? own).filter(({ protocol }) => !serves || protocol === serves);
  return fitting.map((kind) => ({
    ...kind,
    toolchain: kind.toolchain?.map((folder) => resolve(base, folder)),
  }));
}

export interface ChosenExternal {
  readonly kind: ProgramKind;
  readonly file: string;
}

const SPEAKS_MCP = /modelcontextprotocol|\b(?:import|from)\s+["']?(?:fast)?mcp\b|tools\/call/;

/** Undefined for ordinary work, which is graded in full wherever it is there. */
export function chooseExternal(
  submission: Submission,
  kinds: readonly ProgramKind[],
  entry: Entry | undefined,
  sought: Sought,
): ChosenExternal | undefined {
  const marked = (submission.named ? [submission.named] : submission.files).flatMap((file) =>
    kinds.flatMap((kind) => (posix.basename(file) === kind.file ? [{ kind, file }] : [])),
  );
  // A server may well have a function of the lesson's name inside it, so its source has the last word.
  const isServer = ({ kind, file }: ChosenExternal): boolean =>
    kind.protocol === "mcp" &&
    (!languageOf(file) || SPEAKS_MCP.test(readFileSync(join(submission.root, file), "utf8")));
  const server = marked.find(isServer);
  if (!entry || entry.isStarter || !entry.fitsContract)
    return server ?? marked.find(({ kind }) => kind.protocol === "lines") ?? marked[0];
  const isLessonsFile = entry.file !== server?.file && posix.parse(entry.file).name === sought.stem;
  return isLessonsFile ? undefined : server;
}

/** The check that a lesson gains where MCP servers are allowed. It has points only if the course's weights say so. */
export const TOOLS_LIST = "mcp-tools-list";

export function withToolsList(lesson: Lesson, rubric: Rubric): { lesson: Lesson; rubric: Rubric } {
  const check = {
    id: TOOLS_LIST,
    points: 0,
    group: { en: "MCP" },
    title: text(
      "tools/list describes the lesson's tools",
      "tools/list 与本课的工具一致",
      "tools/list 與本課的工具一致",
    ),
    why: text(
      "A model knows a server's tools only from this list. Its schemas must allow the requests that the lesson allows, and no others.",
      "模型只能从这份列表了解服务器有哪些工具。其中的 schema 必须恰好允许本课所允许的请求。",
      "模型只能從這份清單得知伺服器有哪些工具。其中的 schema 必須恰好允許本課所允許的請求。",
    ),
  };
  const problem = text("Only for MCP servers.", "只适用于 MCP 服务器。", "只適用於 MCP 伺服器。");
  const checks = { ...rubric.checks, [TOOLS_LIST]: async () => skipped({ mistake: "not-a-server", problem }) };
  return { lesson: { ...lesson, checks: [...lesson.checks, check] }, rubric: { ...rubric, checks } };
}
