import { expect, test } from "vitest";
import { launch } from "../../graders/runtime/process/launch.ts";
import { start } from "../../graders/runtime/process/start.ts";
import { withEmptyWorkspace } from "../../graders/runtime/process/workspace.ts";

test.for([
  ["is not there", "no-such-program.exe", /ENOENT/],
  ["the system refuses at once", "a\0b", /null bytes/],
] as const)("a program that %s ends, and says why", ([, program, reason]) =>
  withEmptyWorkspace(async (workspace) => {
    const command = { runtime: "other", program, args: [], env: {}, cwd: ".", needs: [], channel: "standard" } as const;
    const process = launch(command, workspace);
    process.input.write("a request\n");
    await process.exited;
    await process.kill();
    expect(process.complaints()).toMatch(reason);
  }),
);

test("the wait for a process that a kill did not end has an end", async () => {
  const { child, letGo } = start(process.execPath, ["-e", "setTimeout(() => {}, 100_000)"], { stdio: "pipe" });
  try {
    await letGo();
    expect([child?.exitCode, child?.stdout?.destroyed]).toEqual([null, true]);
  } finally {
    child?.kill("SIGKILL");
  }
});
