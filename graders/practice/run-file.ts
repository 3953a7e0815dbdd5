// Runs a student's file as a script, to show what it prints. Nothing is judged.
import { text } from "../base/text.ts";
import { entryProblem } from "../grade/entry-problems.ts";
import type { GradeOptions } from "../grade/grade.ts";
import { needsComputerText } from "../grade/needs-computer.ts";
import { findWork } from "../grade/work.ts";
import { describeEnding } from "../kit/describe.ts";
import type { Scene } from "../report/scene.ts";
import { HostedRunner } from "../runtime/hosted/hosted-runner.ts";
import { limitsOf } from "../runtime/patience.ts";
import { rehearse } from "./rehearsal.ts";

const NOTHING_PRINTED = text(
  "Your file ran, and printed nothing.",
  "文件运行完毕，没有打印任何内容。",
  "檔案執行完畢，沒有印出任何內容。",
);

export async function runFile(path: string, options: GradeOptions): Promise<Scene> {
  const { lesson, lang, rubric } = options;
  if (rubric.rehearse) return new Promise((resolve, reject) => rehearse(path, options, resolve).catch(reject));
  const work = findWork(path, lesson);
  const [entry] = work.entries;
  if (!entry)
    return { turns: [], failed: true, notes: [entryProblem(work, work.submission, work.sought, []).problem[lang]] };
  const { names, limits, id } = lesson.manifest;
  const runner = new HostedRunner(work.submission, entry, { names, limits: limitsOf(limits) }, options);
  try {
    const { printed, ending } = (await runner.load({ script: true })).loaded;
    const failed = ending.kind !== "finished" && ending.kind !== "exited";
    const remark = runner.lack ? needsComputerText(runner.lack, id) : failed ? describeEnding(ending) : undefined;
    const notes = remark ? [remark[lang]] : printed === "" ? [NOTHING_PRINTED[lang]] : [];
    return { turns: printed === "" ? [] : [{ speaker: "", text: printed }], failed, notes };
  } finally {
    await runner.close();
  }
}
