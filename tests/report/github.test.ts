import { expect, test } from "vitest";
import { renderGithub } from "../../graders/report/github.ts";
import { explanationsOf } from "../../graders/report/outline.ts";
import { CONTEXT, checkOf, forHostileReports, MIXED, reportOf } from "./reports.ts";

/** Reads commands as the runner does: the name, properties up to the first `::`, then the message. */
function commandsOf(output: string): Record<string, string>[] {
  return output
    .slice(0, -1)
    .split("\n")
    .map((line) => {
      const [, name = "", list = "", message = ""] = /^::(\w+) (.*?)::(.*)$/.exec(line) ?? [];
      const properties = list.split(",").map((each) => each.split(/=(.*)/, 2).map(decodeURIComponent));
      return { name, ...Object.fromEntries(properties), message: decodeURIComponent(message) };
    });
}

test("each thing to mend is annotated once, at the student's line, and the score follows", () => {
  expect(commandsOf(renderGithub(MIXED, { submissionDir: "work/王, 100%: a" }))).toEqual([
    {
      name: "error",
      file: "work/王, 100%: a/src/main.py",
      line: "21",
      title: 'Problem 1: the check "Malformed requests are rejected" failed',
      message: expect.stringMatching(/\nRequest +\[\]\n/),
    },
    expect.objectContaining({ name: "error", line: "1", title: "2 checks could not be judged yet" }),
    { name: "notice", title: MIXED.lessonTitle, message: expect.stringMatching(/^Score 8\/46\n/) },
  ]);
});

test("with no entry the annotation names no file", () => {
  const [error] = commandsOf(renderGithub(reportOf([checkOf("a", "blocked", { problem: "No file." })]), CONTEXT));
  expect(error).toEqual({ name: "error", title: "1 check could not be judged yet", message: "No file." });
});

test("a student's text adds no command and no property", () => {
  forHostileReports((report) => {
    const commands = commandsOf(renderGithub(report, CONTEXT));
    expect(commands.map(({ name }) => name)).toEqual([...explanationsOf(report).map(() => "error"), "notice"]);
    for (const command of commands) {
      expect(["name", "file", "line", "title", "message"]).toEqual(expect.arrayContaining(Object.keys(command)));
      expect(command.message).not.toMatch(/^\s*::|##\[|\r/m);
    }
  });
});
