import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { begin, CLI, ENTRY, folderWith, solution, toolgrade, until } from "./support.mjs";

export function instructors() {
  test("batch --no-sandbox on a zip, then review", async () => {
    const zip = zipSync({
      [`张三/${ENTRY.python}`]: strToU8(solution("python")),
      [`李 四/作业/${ENTRY.typescript}`]: strToU8(solution("typescript")),
      [`王五/${ENTRY.python}`]: strToU8("def dispatch(raw:\n"),
    });
    const folder = folderWith({ "全班 作业.zip": zip });
    const run = await toolgrade(["batch", "全班 作业.zip", "--no-sandbox", "--out", "成绩"], 0, folder);
    const grades = readFileSync(join(folder, "成绩", "grades.csv"), "utf8");
    for (const row of [/张三.*,100,100,/, /李 四.*,100,100,/, /王五.*,0,100,/]) assert.match(grades, row);
    assert.deepEqual(readdirSync(run.temporary), []);

    const desk = begin(process.execPath, [CLI, "review", "成绩", "--no-open"], folder);
    try {
      await until(
        () => desk.stdout.includes("\n"),
        () => desk.all,
      );
      const edit = { lesson: "time-tool", students: ["王五"], rulings: [{ kind: "score", score: 60 }], reason: "口试" };
      const address = new URL("api/decide", desk.stdout.trim());
      // Not fetch, which asks for a socket option that Wine lacks.
      const [response] = await once(
        request(address, { method: "POST", agent: false }).end(JSON.stringify(edit)),
        "response",
      );
      assert.equal(response.resume().statusCode, 200);
      assert.match(readFileSync(join(folder, "成绩", "grades.csv"), "utf8"), /王五.*,60,100,.*口试/);
    } finally {
      desk.child.kill();
    }
  });
}
