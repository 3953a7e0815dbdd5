// docs/authors.md and docs/kit.md, followed with the packed grader. `.ci/run` tries these lessons' mutants.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { edited } from "../support/grading.ts";
import { installedGrader } from "../support/installed.ts";
import { hasSandbox } from "../support/sandbox.ts";
import { SDK_FLAGS, SDK_PYTHON } from "../support/sdks.ts";

function blocks(page: string, heading: string, language: string): string[] {
  const sections = readFileSync(packagePath("docs", page), "utf8").split(/^## /m);
  const section = sections.find((each) => each.startsWith(heading)) ?? "";
  return [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, each, code]) =>
    each === language ? (code ?? "") : [],
  );
}

const side = (diff: string, sign: string): string =>
  diff
    .split("\n")
    .filter((line) => line.startsWith(sign))
    .map((line) => line.slice(1))
    .join("\n");

/** Runs a section's four commands on a class of the solutions, one fault and the untouched handout. */
async function follow(heading: string, fault: string, flags: string[], afterNew = (_cwd: string): void => {}) {
  const cwd = await installedGrader();
  const run = (line: string, ...more: string[]) =>
    execa(process.execPath, ["node_modules/toolgrade/dist/cli.cjs", ...line.split(" ").slice(1), ...more], {
      cwd,
      env: { LC_ALL: "C.UTF-8" },
      reject: false,
    });
  const [create = "", verify = "", init = "", batch = ""] = blocks("authors.md", heading, "sh").join("").split("\n");
  const id = create.split(" ")[2];
  const quickVerify = () => run(verify, "--no-mutants", "--seeds", "1", ...flags);

  writeFileSync(join(cwd, "tools.json"), blocks("authors.md", "The tools", "json").join(""));
  expect(await run(create)).toMatchObject({ exitCode: 0, stderr: "" });
  afterNew(cwd);
  expect(await run(init)).toMatchObject({ exitCode: 0 });
  expect(await run(verify, "--faults-to", "faults")).toMatchObject({ exitCode: 0 });
  for (const [index, folder] of [
    `${id}/solutions/python`,
    `${id}/solutions/typescript`,
    `faults/${fault}`,
    "homework",
  ].entries())
    cpSync(join(cwd, folder), join(cwd, "submissions", `s${index}`), { recursive: true });
  expect(await run(batch, ...flags, ...(hasSandbox ? [] : ["--no-sandbox"]))).toMatchObject({ exitCode: 0 });
  const rows: { score: string }[] = parse(readFileSync(join(cwd, "results/grades.csv")), { columns: true, bom: true });
  return { cwd, run, quickVerify, scores: rows.map(({ score }) => score) };
}

test("a dispatcher lesson grades a class, and takes a check of the author's", { timeout: 600_000 }, async () => {
  const { cwd, quickVerify, scores } = await follow("A dispatcher lesson", "py-hides-tool-failure", []);
  expect(scores).toEqual(["100", "100", "90", "0"]);

  const own = (language: string): string[] => blocks("kit.md", "A check of your own", language);
  const change = (file: string, edit: (content: string) => string): void =>
    writeFileSync(join(cwd, file), edit(readFileSync(join(cwd, file), "utf8")));
  change("travel/checks.ts", () => own("ts").join(""));
  change("travel/lesson.json", (manifest) => edited(manifest, '"checks": [', `"checks": [${own("json")},`));
  const { exitCode, stdout } = await quickVerify();
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/ASSIGNMENT.md: catches-failures/)]);
  expect(stdout).toContain("100/110");
  for (const [index, file] of ["python/travel_lesson.py", "typescript/travel_lesson.ts"].entries()) {
    const diff = own("diff")[index] ?? "";
    change(`travel/solutions/${file}`, (source) => edited(source, side(diff, "-"), side(diff, "+")));
  }
  expect(await quickVerify()).toMatchObject({ exitCode: 0 });
});

test.skipIf(!SDK_PYTHON)(
  "a loop lesson grades a class, with the author's conversation",
  { timeout: 600_000 },
  async () => {
    const conversations = blocks("authors.md", "A loop lesson", "json").join("");
    const { cwd, run, scores } = await follow("A loop lesson", "py-first-call-only", SDK_FLAGS, (folder) =>
      writeFileSync(join(folder, "planner/conversations.json"), conversations),
    );
    expect(scores).toEqual(["100", "100", "90", "0"]);

    const solution = join(cwd, "planner/solutions/python/planner_lesson.py");
    writeFileSync(
      solution,
      edited(
        readFileSync(solution, "utf8"),
        'str(message["content"])',
        'str(message["content"]).replace("It is dry", "")',
      ),
    );
    const { exitCode, stdout } = await run("toolgrade grade --lesson planner", solution);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("If it is dry in Oslo")]);
  },
);

test.skipIf(!SDK_PYTHON)("an MCP lesson grades a class", { timeout: 600_000 }, async () => {
  expect((await follow("An MCP lesson", "py-prints-a-log", SDK_FLAGS)).scores).toEqual(["100", "100", "90", "0"]);
});
