import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import * as kit from "../../graders/kit/index.ts";

test("the built kit has every export of its source, those kept for released lessons too", async () => {
  const built = JSON.stringify(pathToFileURL(packagePath("dist/kit.js")).href);
  const listing = `const kit = await import(${built}); console.log(Object.keys(kit).filter((name) => kit[name] !== undefined).join())`;
  const names = (await execa(process.execPath, ["--input-type=module", "-e", listing])).stdout.split(",");
  expect(names).toEqual(Object.keys(kit).sort());
  expect(names).toEqual(expect.arrayContaining(["converse", "malformedChecks", "shrinkList"]));
});
