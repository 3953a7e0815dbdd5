// docs/authors.md, followed from top to bottom with the packed grader.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { edited } from "../support/grading.ts";
import { installedGrader } from "../support/installed.ts";
import { hasSandbox } from "../support/sandbox.ts";

const PAGE = readFileSync(packagePath("docs/authors.md"), "utf8");
const blocks = (language: string): string[] =>
  [...PAGE.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, each, code]) => (each === language ? (code ?? "") : []));
const side = (diff: string, sign: string): string =>
  diff
    .split("\n")
    .filter((line) => line.startsWith(sign))
    .map((line) => line.slice(1))
    .join("\n");

test("the author's page leads from three tools to a graded class", { timeout: 600_000 }, async () => {
  const cwd = await installedGrader();
  const run = (line: string, ...more: string[]) =>
    execa(process.execPath, ["node_modules/toolgrade/dist/cli.cjs", ...line.split(" ").slice(1), ...more], {
      cwd,
      env: { LC_ALL: "C.UTF-8" },
      reject: false,
    });
  const change = (file: string, edit: (content: string) => string): void =>
    writeFileSync(join(cwd, file), edit(readFileSync(join(cwd, file), "utf8")));
  const handIn = (student: string, folder: string): void =>
    cpSync(join(cwd, folder), join(cwd, "submissions", student), { recursive: true });
  const [tools = "", entry = ""] = blocks("json");
  const [create = "", verify = "", init = "", batch = ""] = blocks("sh").join("").split("\n");

  writeFileSync(join(cwd, "tools.json"), tools);
  expect(await run(create)).toMatchObject({ exitCode: 0, stderr: "" });
  expect(await run(verify)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/\d{3} mutants are killed \(100%\)/),
  });
  expect(await run(init)).toMatchObject({ exitCode: 0 });
  expect(await run("toolgrade verify travel --faults-to faults")).toMatchObject({ exitCode: 0 });
  handIn("a-python", "travel/solutions/python");
  handIn("b-typescript", "travel/solutions/typescript");
  handIn("c-hides-failure", "faults/py-hides-tool-failure");
  handIn("d-made-up", "faults/ts-makes-up-result");
  handIn("e-untouched", "homework");
  expect(await run(batch, ...(hasSandbox ? [] : ["--no-sandbox"]))).toMatchObject({ exitCode: 0 });
  const rows: { score: string }[] = parse(readFileSync(join(cwd, "results/grades.csv")), { columns: true, bom: true });
  expect(rows.map(({ score }) => score)).toEqual(["100", "100", "90", "85", "0"]);

  change("travel/checks.ts", () => blocks("ts").join(""));
  change("travel/lesson.json", (manifest) => edited(manifest, '"checks": [', `"checks": [${entry},`));
  expect(await run(verify)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("100/110") });
  for (const [index, file] of ["python/travel_lesson.py", "typescript/travel_lesson.ts"].entries()) {
    const diff = blocks("diff")[index] ?? "";
    change(`travel/solutions/${file}`, (source) => edited(source, side(diff, "-"), side(diff, "+")));
  }
  expect(await run(verify, "--no-mutants")).toMatchObject({ exitCode: 0 });
});
