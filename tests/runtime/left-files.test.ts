import { expect, test } from "vitest";
import { withSession } from "../../graders/grade/session.ts";
import { settle } from "../../graders/grade/settings.ts";
import { folderWith, RIGHT_PYTHON } from "../support/grading.ts";
import { hasSandbox } from "../support/sandbox.ts";

const LEAVES = `${RIGHT_PYTHON}
import os, tempfile
os.chdir(tempfile.gettempdir())
if not os.path.exists("left"):
    os.mkdir("left")
    open("left/plain", "w").write("kept")
    os.symlink("/etc/passwd", "left/link")
    os.symlink("/etc", "left/folder")
    os.mkfifo("left/pipe")
`;

test.for([false, true])("files are read from outside, and only plain ones (sandbox: %s)", async (sandbox, { skip }) => {
  skip(sandbox && !hasSandbox);
  await withSession(folderWith({ "time_tool_lesson.py": LEAVES }), await settle({ sandbox }, {}), async (session) => {
    if (session.kind !== "ready") throw new Error(session.finding.problem.en);
    const files = (await session.grading.load()).files?.();
    expect(files?.list("scratch", "left")).toEqual(["folder", "link", "pipe", "plain"]);
    expect(files?.list("files", ".")).toContain("time_tool_lesson.py");
    expect(Buffer.from(files?.read("scratch", "left/plain") ?? []).toString()).toBe("kept");
    for (const path of ["left/link", "left/pipe", "left/folder/passwd", "left", "left/../left/plain", "absent"])
      expect(files?.read("scratch", path), path).toBeUndefined();
    expect(files?.list("scratch", "left/folder")).toBeUndefined();
  });
});
