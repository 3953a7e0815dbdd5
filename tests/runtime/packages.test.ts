import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { isLinked, resolvingIn } from "../../graders/runtime/javascript/packages.ts";
import { folderWith } from "../support/grading.ts";

test("where no link can be made, variables lead both import and require to the packages", async () => {
  const packages = join(
    folderWith({ "课 程's #1/node_modules/one/index.js": "module.exports = 1;" }),
    "课 程's #1/node_modules",
  );
  const source = 'import("one").then((one) => console.log(String(one.default + require("one"))));';
  const cwd = folderWith({ "main.cjs": source });
  expect(isLinked(join(cwd, "main.cjs", "node_modules"), packages)).toBe(false);
  expect((await execa(process.execPath, ["main.cjs"], { cwd, env: resolvingIn(packages) })).stdout).toBe("2");
});
