// A student's repository, through npm.cmd, with npm offline.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { begin, ENTRY, LANGUAGES, newFolder, solution, toolgrade, typed, until } from "./support.mjs";

export function students() {
  for (const language of LANGUAGES) {
    test(`from init to full marks in ${language}, with nothing installed`, async () => {
      const repository = newFolder();
      await toolgrade(["init", repository, "--starter", language]);
      assert.match(await typed(repository, "npm.cmd run grade", 1), /\b0\/100/);

      const file = join(repository, ENTRY[language]);
      /** @param {string} source */
      const saveAsNotepad = (source) => writeFileSync(file, `\uFEFF${source.replaceAll("\n", "\r\n")}`);
      saveAsNotepad(solution(language).replace(/("上海"[:,] (?:\w+\(\w+=)?)8/, "$17"));
      assert.match(await typed(repository, "npm.cmd run grade", 1), /npm run try 1/);
      assert.match(await typed(repository, "npm.cmd run try 1", 1), /上海[\s\S]*08:00/);

      const watch = begin(process.execPath, [".toolgrade/run.mjs", "grade", "--watch"], repository);
      try {
        await until(
          () => /\d\/100/.test(watch.stdout),
          () => watch.all,
        );
        assert.doesNotMatch(watch.stdout, /100\/100/);
        saveAsNotepad(solution(language));
        await until(
          () => watch.stdout.includes("100/100"),
          () => watch.all,
        );
      } finally {
        watch.child.kill();
      }
      assert.ok(!existsSync(join(repository, "node_modules")));
      if (language === "python") assert.match(await typed(repository, "npm.cmd run doctor"), /python\.exe/);
    });
  }
}
