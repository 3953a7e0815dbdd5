import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { folderWith, toolgrade } from "../support/grading.ts";

const RIGHT = readFileSync(packagePath("lessons/tool-loop/solutions/python/tool_loop.py"), "utf8");
const rehearse = (command: string, source: string, input?: string) =>
  toolgrade([command, folderWith({ "tool_loop.py": source }), "--lesson", "tool-loop"], { input });

test("run shows each request, execution and result of a file's own question", async () => {
  const { exitCode, stdout } = await rehearse(
    "run",
    `${RIGHT}\nprint("Answer:", run_conversation("What time is it in Tokyo?"))`,
  );
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/time is it in Tokyo.*get_current_time.*Tokyo.*Answer:/s),
  ]);
});

test("run says what to do with a file that asks nothing", async () => {
  expect((await rehearse("run", RIGHT)).stdout).toContain("sent the model no request");
});

test("chat takes questions and calls", async () => {
  const { stdout } = await rehearse("chat", RIGHT, 'What time is it in Paris?\nsend_email {"to": "x"}\n');
  expect(stdout).toMatch(/get_current_time.*Paris.*returned.*send_email.*error.*returned/s);
});
