import { expect, test } from "vitest";
import { checkNode } from "../../graders/runtime/doctor.ts";
import { findPython } from "../../graders/runtime/process/python.ts";
import { folderWith, toolgrade } from "../support/grading.ts";
import { hasSandbox } from "../support/sandbox.ts";

test.skipIf(!hasSandbox)("finds everything in order", async () => {
  const { exitCode, stdout } = await toolgrade(["doctor"]);
  expect(stdout.match(/^\[.*?:/gm)).toEqual(["[ok] Node:", "[ok] Python:", "[ok] Sandbox:"]);
  expect(exitCode).toBe(0);
});

test("a missing sandbox is no failure", async () => {
  const { executable } = await findPython();
  const { exitCode, stdout } = await toolgrade(["doctor", "--python", executable], { env: { PATH: folderWith() } });
  expect(stdout).toMatch(/^\[optional\] Sandbox: Students don't need it.*install/m);
  expect(exitCode).toBe(0);
});

test.each([
  ["en", "[PROBLEM] Python"],
  ["zh-CN", "[有问题] Python"],
  ["zh-TW", "[有問題] Python"],
])("says in %s that the course's Python is missing", async (lang, heading) => {
  const cwd = folderWith({ "toolgrade.json": JSON.stringify({ lang, python: "./venv/python" }) });
  const { exitCode, stdout } = await toolgrade(["doctor"], { cwd });
  expect(stdout.split("\n").find((line) => line.startsWith(heading))).toMatch(/venv.python.*python\.org/);
  expect(exitCode).toBe(2);
});

test("compares Node's version by its numbers", () => {
  for (const version of ["18.20.4", "20.9.0"]) expect(() => checkNode(version)).toThrow("too old");
  for (const version of ["20.20.0", "100.0.0"]) expect(checkNode(version).en).toContain(version);
});
