import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyTree, removeTree } from "../../graders/base/trees.ts";
import { folderWith } from "../support/grading.ts";

test("a copy leaves out what is not kept, and a removal takes all, also twice", () => {
  const [from, to] = [folderWith({ "作业/a.py": "a", "作业/cache/b": "b" }), join(folderWith(), "副本 1", "inner")];
  copyTree(from, to, (path) => !path.endsWith("cache"));
  expect(readFileSync(join(to, "作业/a.py"), "utf8")).toBe("a");
  expect(existsSync(join(to, "作业/cache"))).toBe(false);
  removeTree(to);
  removeTree(to);
  expect(existsSync(to)).toBe(false);
});

test("a removal follows no link", () => {
  const [outside, folder] = [folderWith({ kept: "" }), folderWith()];
  symlinkSync(outside, join(folder, "node_modules"), "junction");
  removeTree(folder);
  expect([existsSync(folder), existsSync(join(outside, "kept"))]).toEqual([false, true]);
});

test.skipIf(process.platform !== "linux")("a name that is no text is removed too", () => {
  const folder = folderWith();
  writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from([0xff, 0xfe])]), "");
  removeTree(folder);
  expect(existsSync(folder)).toBe(false);
});
