// The whole way of a new user: from the packed grader to full marks.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { FORMATS, type FormatName } from "../../graders/report/formats.ts";
import { edited, folderWith } from "../support/grading.ts";
import { installedGrader } from "../support/installed.ts";
import { commitAll, hasGit, studentIn } from "./repository.ts";

const PARSE = "    request = json.loads(raw)\n";
const CALL = '    return get_time(request["arguments"]["location"])';
const guard = (condition: string): string => `    if ${condition}:\n        return {"ok": False, "error": "no"}\n`;

/** What the report says, and the edit that a student would make on reading it. */
const STEPS: readonly [says: string, passage: string, replacement: string][] = [
  ["Start with the two successes", '    return {"ok": False, "error": "dispatch is not written yet"}', PARSE + CALL],
  [
    "get_time is not written yet",
    '    return {"ok": False, "error": "get_time is not written yet"}',
    `    zone = timezone(timedelta(hours={"上海": 8, "UTC": 0}[location]))
    time = reference.astimezone(zone).strftime("%Y-%m-%d %H:%M %z")
    return {"ok": True, "location": location, "time": time, "simulated": True}`,
  ],
  ["KeyError: '未知城市'", "    zone =", `${guard('location not in ("上海", "UTC")')}    zone =`],
  ["send_email", CALL, guard('request["name"] != "get_time"') + CALL],
  [
    "An exception is not a rejection",
    PARSE,
    `    try:\n    ${PARSE}    except ValueError:\n        return {"ok": False, "error": "not JSON"}\n`,
  ],
  [
    "An exception is not a rejection",
    '    if request["name"]',
    `${guard('not isinstance(request, dict) or set(request) != {"name", "arguments"}')}    if request["name"]`,
  ],
  [
    '"arguments"',
    CALL,
    guard('not isinstance(request["arguments"], dict) or set(request["arguments"]) != {"location"}') + CALL,
  ],
  [
    "The tool ran for a request that is not valid",
    CALL,
    guard('not isinstance(request["arguments"]["location"], str)') + CALL,
  ],
];

const inText = (output: string): number => Number(/Score (?:<\/?\w+>)*(\d+)\/100/.exec(output)?.[1]);
const inJson = (output: string): number => JSON.parse(output).score;
const SCORE_IN: Record<FormatName, (output: string) => number> = {
  pretty: inText,
  markdown: inText,
  github: inText,
  "github-output": (output) => Number(/^score=(\d+)$/m.exec(output)?.[1]),
  html: (output) => Number(/(\d+) ?\/ ?100/.exec(output.replace(/<[^>]*>/g, ""))?.[1]),
  junit: (output) => Number(/name="score" value="(\d+)"/.exec(output)?.[1]),
  json: inJson,
  gradescope: inJson,
  classroom50: inJson,
  prairielearn: (output) => Math.round(inJson(output) * 100),
};
const CLASSROOM = { CLASSROOM: "c", ASSIGNMENT: "a", SUBMISSION_TAG: "submit/1", COMMIT_URL: "c", RELEASE_URL: "r" };

test.skipIf(!hasGit)(
  "install, init, clone, 0, mend by the reports, 100 in every format",
  { timeout: 300_000 },
  async () => {
    const home = await installedGrader();
    await execa(process.execPath, ["node_modules/toolgrade/dist/cli.cjs", "init", "course"], { cwd: home });
    await commitAll(join(home, "course"));
    const clone = join(folderWith(), "我的 作业");
    await execa("git", ["clone", "--config", "core.autocrlf=true", join(home, "course"), clone]);
    rmSync(home, { recursive: true });

    const npm = studentIn(clone);
    const entry = join(clone, "time_tool_lesson.py");
    const [formats, reports] = [Object.keys(FORMATS) as FormatName[], folderWith()];
    const reportFlags = formats.flatMap((format) => ["--report", `${format}=${join(reports, format)}`]);
    const scores: number[] = [];
    for (const [says, passage, replacement] of STEPS) {
      const { exitCode, stdout, stderr } = await npm(["grade", "--", ...reportFlags], { env: CLASSROOM });
      expect([exitCode, stderr]).toEqual([1, ""]);
      expect(stdout.slice(stdout.indexOf("Problem 1"), stdout.indexOf("npm run try 1"))).toContain(says);
      scores.push(inText(stdout));
      for (const format of formats)
        expect(SCORE_IN[format](readFileSync(join(reports, format), "utf8")), format).toBe(inText(stdout));
      writeFileSync(entry, edited(readFileSync(entry, "utf8").replaceAll("\r", ""), passage, replacement));
    }
    expect(scores[0]).toBe(0);
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    for (const format of formats) {
      const { exitCode, stdout } = await npm(["grade", "--", "--format", format], { env: CLASSROOM });
      expect([format, exitCode, SCORE_IN[format](stdout)]).toEqual([format, 0, 100]);
    }
    expect(existsSync(join(clone, "node_modules"))).toBe(false);
    expect((await npm(["doctor"])).exitCode).toBe(0);
    expect((await execa("git", ["status", "--porcelain"], { cwd: clone })).stdout).toBe(" M time_tool_lesson.py");
  },
);
