// What a lesson holds in order to test its own rubric.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { readJsonFile } from "../../base/json-file.ts";
import { text } from "../../base/text.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { languageOf } from "../../runtime/languages.ts";
import { openSubmission } from "../../runtime/submission/submission.ts";
import type { Equivalents } from "../../schemas/equivalents.generated.ts";
import equivalentsSchema from "../../schemas/equivalents.schema.json" with { type: "json" };
import { isSampleName, type KnownFault, knownFaults } from "../faults/known-faults.ts";

export interface Sample {
  readonly name: string;
  readonly path: string;
}

export interface Material {
  readonly solutions: readonly Sample[];
  readonly starters: readonly Sample[];
  readonly faults: readonly KnownFault[];
  readonly equivalents: Equivalents["mutants"];
}

export const EQUIVALENTS_FILE = "solutions/equivalents.json";

export function materialOf(lesson: Lesson): Material {
  const solutions = samplesIn(lesson, "solutions");
  if (solutions.length === 0) throw noSolutions(join(lesson.folder, "solutions"));
  const marks = join(lesson.folder, EQUIVALENTS_FILE);
  return {
    solutions,
    starters: samplesIn(lesson, "starters"),
    faults: knownFaults(lesson),
    equivalents: existsSync(marks) ? readJsonFile<Equivalents>(marks, equivalentsSchema).mutants : {},
  };
}

/** The text of each source file, the same whichever line ends it was checked out with. */
export function sourcesOf({ path }: Sample): { file: string; source: string }[] {
  return openSubmission(path)
    .files.filter(languageOf)
    .map((file) => ({
      file,
      source: new TextDecoder().decode(readFileSync(join(path, file))).replaceAll("\r\n", "\n"),
    }));
}

function samplesIn({ folder }: Lesson, kind: string): Sample[] {
  const entries = existsSync(join(folder, kind)) ? readdirSync(join(folder, kind), { withFileTypes: true }) : [];
  return entries
    .filter((each) => each.isDirectory() && isSampleName(each.name))
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, path: join(folder, kind, name) }));
}

function noSolutions(folder: string): GraderError {
  return new GraderError(
    text(
      `There is nothing to verify the rubric with. Put a right solution in a folder of its own under ${folder}`,
      `没有可用来验证评分规则的材料。请在 ${folder} 下新建一个文件夹，放入一份正确答案。`,
      `沒有可用來驗證評分規則的材料。請在 ${folder} 下新增一個資料夾，放入一份正確解答。`,
    ),
  );
}
