import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";

test.for([
  ["is taken", { "time_tool_lesson.py": RIGHT_PYTHON }],
  ["is of the other language", { "time_tool_lesson.ts": RIGHT_TYPESCRIPT, "newest.py": "" }],
  ["is in the wrong folder", { "week 1/time_tool_lesson.py": RIGHT_PYTHON, "newest.py": "" }],
  ["can't start", { "time_tool_lesson.ts": RIGHT_TYPESCRIPT, "newest.py": "" }, "--python", "no-such-python"],
] as const)("a host that starts early and %s changes no grade, and leaves nothing", async ([, files, ...flags]) => {
  const [work, temporary] = [folderWith(files), folderWith()];
  if ("newest.py" in files) utimesSync(join(work, "newest.py"), new Date(), new Date(Date.now() + 60_000));
  const run = await toolgrade(["grade", work, ...flags], { env: { TMPDIR: temporary, TEMP: temporary } });
  expect(run).toMatchObject({ exitCode: 0, stderr: "", stdout: expect.stringContaining("100/100") });
  expect(readdirSync(temporary)).toEqual([]);
});
