// Each lesson's solutions, and the first of its known faults, in both languages.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { failed, LANGUAGES, newFolder, root, toolgrade } from "./support.mjs";

const LESSONS = join(root, "lessons");

export function lessons() {
  for (const id of readdirSync(LESSONS).filter((each) => existsSync(join(LESSONS, each, "lesson.json")))) {
    const flags = ["--lesson", id, "--node-modules", join(root, "node_modules"), "--format", "json"];
    const faults = newFolder();
    /** @type {Promise<unknown> | undefined} */
    let written;
    for (const language of LANGUAGES) {
      const lacksSdk = id === "mcp-server" && language === "python";
      const right = lacksSdk ? join(root, ".ci/windows/time_server.py") : join(LESSONS, id, "solutions", language);
      test(`${id}: the solution in ${language}`, async () => {
        const run = await toolgrade(["grade", right, ...flags]);
        const { score, maxScore } = JSON.parse(run.stdout);
        assert.equal(score, maxScore);
        assert.deepEqual(readdirSync(run.temporary), []);
      });
      if (lacksSdk) continue;
      const { name, fails } = firstFault(id, language);
      test(`${id}: the fault ${name}`, async () => {
        written ??= toolgrade(["verify", id, "--faults-to", faults]);
        await written;
        const { stdout } = await toolgrade(["grade", join(faults, name), ...flags], 1);
        assert.deepEqual(failed(JSON.parse(stdout)).sort(), fails.sort());
      });
    }
  }
}

/** @type {(id: string, language: string) => { name: string, fails: string[] }} */
function firstFault(id, language) {
  const folder = join(LESSONS, id, "faults");
  const edits = readdirSync(folder).filter((each) => each.endsWith(".diff"));
  for (const file of edits.sort()) {
    const text = readFileSync(join(folder, file), "utf8");
    const fails = /^fails: (.*)/m.exec(text)?.[1]?.split(/[, ]+/);
    if (fails && text.includes(`file: ${language}/`)) return { name: file.replace(".diff", ""), fails };
  }
  throw new Error(`${id} has no known fault in ${language}`);
}
