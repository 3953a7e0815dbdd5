import { existsSync, realpathSync } from "node:fs";
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";
import { uploadName } from "../gradebook/index.ts";
import { dropReportsBut, keepReport, keptReport } from "./kept-reports.ts";
import { type Published, publish } from "./publish.ts";
import { RunFolder } from "./run-folder.ts";
import { type RunRecord, readRecord, type Shard, shardName } from "./run-record.ts";
import { byId } from "./seats.ts";
import { forgetShard, gradebookOf, readShard, type ShardResults } from "./shard-results.ts";

interface Part extends ShardResults {
  readonly path: string;
  readonly shard: Shard;
  readonly record: RunRecord;
}

/** Makes of the shards' folders what one run would have written. It runs no student code. */
export async function mergeShards(paths: readonly string[], out: string): Promise<Published> {
  // `shards/*` names the merged folder too, the second time.
  const isOut = (path: string): boolean =>
    existsSync(out) && existsSync(path) && realpathSync(path) === realpathSync(out);
  if (existsSync(out) && readRecord(out)?.shard) throw new GraderError(outIsAShard(out));
  const parts = paths.filter((path) => !isOut(path)).map(openPart);
  const [first = openPart(out)] = parts;
  checkFit(first, parts);
  const kept = parts.flatMap(({ path, rows }) =>
    rows.map(({ key, ...row }) => {
      const report = key === undefined ? undefined : keptReport(path, key);
      if (key !== undefined && !report) throw new GraderError(unfinished(path));
      return { key, row: { ...row, report } };
    }),
  );
  const roster = await gradebookOf(first.path, first);
  return RunFolder.use(out, async (folder) => {
    const { lesson, seed, overrides = folder.earlier?.overrides } = first.record;
    if (overrides !== first.record.overrides && overrides?.decisions.length)
      throw new GraderError(wouldLoseOverrides(out));
    await folder.begin({ lesson, seed, overrides, upload: roster && uploadName(roster) });
    forgetShard(folder);
    for (const { key, row } of kept) if (key && row.report) await keepReport(folder, key, row.report);
    dropReportsBut(
      folder,
      kept.map(({ key }) => key),
    );
    const sandboxed = parts.every(({ results }) => results.sandboxed);
    return publish(folder, { ...first.results, sandboxed, rows: kept.map(({ row }) => row).sort(byId) }, roster);
  });
}

function openPart(path: string): Part {
  const record = readRecord(path);
  if (!record?.shard) throw new GraderError(notAShard(path));
  const results = readShard(path);
  if (!results) throw new GraderError(unfinished(path));
  return { ...results, path, record, shard: record.shard };
}

const DIFFERENCES: Record<keyof Part["terms"], Text> = {
  seed: text("seeds", "种子", "種子"),
  lesson: text("lessons", "课程", "課程"),
  weights: text("weights", "分值", "配分"),
  lang: text("languages (--lang)", "语言（--lang）", "語言（--lang）"),
  grader: text("builds of toolgrade", "toolgrade 版本", "toolgrade 版本"),
  class: text("students, rosters or overrides", "学生、名单或裁定", "學生、名單或裁定"),
};
const SHARD_COUNTS = text("numbers of shards", "分片总数", "分片總數");

function checkFit(first: Part, parts: readonly Part[]): void {
  const seen = new Map<number, string>();
  for (const { path, shard, terms } of parts) {
    for (const [term, what] of Object.entries(DIFFERENCES) as [keyof Part["terms"], Text][]) {
      if (terms[term] !== first.terms[term]) throw new GraderError(unlike(first.path, path, what));
    }
    if (shard.count !== first.shard.count) throw new GraderError(unlike(first.path, path, SHARD_COUNTS));
    const twin = seen.get(shard.index);
    if (twin !== undefined) throw new GraderError(twice(twin, path, shardName(shard)));
    seen.set(shard.index, path);
  }
  const { count } = first.shard;
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < 20; index++) {
    if (!seen.has(index)) missing.push(shardName({ index, count }));
  }
  if (missing.length > 0) throw new GraderError(absent(missing.join(", ")));
}

const notAShard = (path: string): Text =>
  text(
    `${path} is not the --out folder of a run with --shard.`,
    `${path} 不是使用 --shard 评分时的输出文件夹。`,
    `${path} 不是使用 --shard 評分時的輸出資料夾。`,
  );
const outIsAShard = (path: string): Text =>
  text(
    `${path} holds a shard. Give --out another folder.`,
    `${path} 中是一个分片，请用 --out 指定别的文件夹。`,
    `${path} 中是一個分片，請用 --out 指定其他資料夾。`,
  );
const wouldLoseOverrides = (path: string): Text =>
  text(
    `${path} keeps overrides that the shards were not given. Run them with --overrides, or give --out another folder.`,
    `${path} 中保留着各分片没有使用的裁定。请加上 --overrides 重新运行各分片，或用 --out 指定别的文件夹。`,
    `${path} 中保留著各分片沒有使用的裁定。請加上 --overrides 重新執行各分片，或用 --out 指定其他資料夾。`,
  );
const unfinished = (path: string): Text =>
  text(
    `The shard in ${path} has not finished, or was not copied whole. Run its command again.`,
    `${path} 中的分片尚未完成，或者没有完整复制。请重新运行该分片的命令。`,
    `${path} 中的分片尚未完成，或是沒有完整複製。請重新執行該分片的指令。`,
  );
const unlike = (one: string, other: string, what: Text): Text =>
  text(
    `${one} and ${other} were graded with different ${what.en}, and cannot be merged.`,
    `${one} 和 ${other} 评分时的${what["zh-CN"]}不同，无法合并。`,
    `${one} 和 ${other} 評分時的${what["zh-TW"]}不同，無法合併。`,
  );
const twice = (one: string, other: string, name: string): Text =>
  text(
    `${one} and ${other} are both shard ${name}.`,
    `${one} 和 ${other} 都是分片 ${name}。`,
    `${one} 和 ${other} 都是分片 ${name}。`,
  );
const absent = (names: string): Text =>
  text(`Shards are missing: ${names}.`, `缺少分片：${names}。`, `缺少分片：${names}。`);
