import { randomInt } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import { type Lang, type Text, text } from "../../base/text.ts";
import { courseOf } from "../../course/course.ts";
import { runSeconds } from "../../grade/bound.ts";
import { type Choices, settle } from "../../grade/settings.ts";
import { copyOfAssignment, refuseLeak } from "../../handout/assignment-copy.ts";
import { jsonText } from "../../handout/hand-out.ts";
import type { CourseConfig } from "../../lesson/config.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { BUNDLE_FILE, type Contents, type ExportSettings, PARTS, packBundle } from "../bundle.ts";
import { type Needs, NOT_GRADED, PLATFORMS, type PlatformName } from "../platforms.ts";
import { writeFolder, writeZip } from "./destination.ts";
import { contentsOf, gather } from "./gather.ts";
import { starterPackages } from "./packages.ts";

export interface ExportChoices extends Omit<Choices, "only"> {
  readonly out?: string;
}

export interface Exported {
  readonly platform: PlatformName;
  readonly out: string;
  readonly lesson: Lesson;
  readonly lang: Lang;
  readonly seed: number;
  readonly needs: Needs;
  /** What the export lacks. */
  readonly notes: readonly Text[];
}

/** For the entry scripts, and for the archive that a platform packs the folder into. */
const BESIDE_THE_BUNDLE = 50_000;

export async function exportFor(
  platform: PlatformName,
  choices: ExportChoices,
  config: CourseConfig,
): Promise<Exported> {
  const { container, maxBytes = Infinity, maxSeconds, ownSeconds, isPublic, notGraded } = PLATFORMS[platform];
  const { out = container === "zip" ? "autograder.zip" : "autograder", seed = randomInt(1, 2 ** 31), python } = choices;
  const settled = await settle({ ...choices, hidden: !isPublic }, config);
  const { lesson, lang, weights, coursePrograms: programs, packages, timeScale } = settled;
  const named = lesson.isBuiltIn ? lesson.manifest.id : `./${PARTS.lesson}`;
  // The config's interpreter is one on this machine. Only the flag can name the platform's.
  const settings: ExportSettings = {
    platform,
    lesson: named,
    lang,
    seed,
    weights,
    programs,
    packages: packages && [...packages],
    timeScale,
    python,
  };
  const course = courseOf(config);
  if (course) refuseLeak(course, lesson);
  const assignment = course?.assignments.find((each) => each.lesson.folder === lesson.folder);
  const copy = assignment && copyOfAssignment(assignment, settled, { lesson: named, checks: PARTS.checks });
  const contents = await gather(
    settled,
    copy ? { ...settings, weights: undefined, assignments: [copy.entry] } : settings,
  );
  for (const [path, content] of copy?.files ?? []) contents[path] = Buffer.from(content);
  const notes: Text[] = [];
  const bundle = packWithin(maxBytes, contents);
  const files: Contents = {
    [BUNDLE_FILE]: bundle,
    ...contentsOf(packagePath("dist/platforms", platform)),
    "start.mjs": readFileSync(packagePath("dist/platforms/start.mjs")),
    "not-graded.json": Buffer.from(jsonText(notGraded(NOT_GRADED[lang]))),
  };
  const requirements = join(lesson.folder, "starters", "python", "requirements.txt");
  const hasRequirements = existsSync(requirements);
  if (hasRequirements) files["requirements.txt"] = readFileSync(requirements);
  else delete files.Dockerfile;
  const seconds = runSeconds(lesson, timeScale) + ownSeconds;
  if (seconds > maxSeconds) notes.push(mayBeCutOff(seconds, maxSeconds));
  const missing = Object.keys(starterPackages(lesson)).filter(
    (name) => !(`${PARTS.packages}/${name}/package.json` in contents),
  );
  if (missing.length > 0) notes.push(lacksPackages(missing.join(", ")));
  if (lesson.withheld) notes.push(withoutHidden(lesson.withheld.points));
  (container === "zip" ? writeZip : writeFolder)(out, files);
  return {
    platform,
    out,
    lesson,
    lang,
    seed,
    needs: { seconds: Math.min(seconds, maxSeconds), hasRequirements },
    notes,
  };
}

function packWithin(maxBytes: number, contents: Contents): Uint8Array {
  const bundle = packBundle(contents);
  if (bundle.length + BESIDE_THE_BUNDLE <= maxBytes) return bundle;
  const [size, limit] = [bundle.length, maxBytes].map((bytes) => (bytes / 2 ** 20).toFixed(1));
  throw new GraderError(
    text(
      `The export would be ${size} MiB, and the platform takes ${limit} MiB. Give --node-modules a folder with fewer packages, or make the lesson smaller.`,
      `导出包将有 ${size} MiB，而平台最多接受 ${limit} MiB。请让 --node-modules 指向软件包更少的文件夹，或精简课程。`,
      `匯出檔將有 ${size} MiB，而平台最多接受 ${limit} MiB。請讓 --node-modules 指向套件更少的資料夾，或精簡課程。`,
    ),
  );
}

const mayBeCutOff = (seconds: number, limit: number): Text =>
  text(
    `A very slow submission can take ${seconds} seconds, and the platform stops a job after ${limit}. Lower the time scale or the lesson's limits.`,
    `很慢的作业最多可能用时 ${seconds} 秒，而平台会在 ${limit} 秒后终止任务。请调低时间倍率或课程的时间限制。`,
    `很慢的作業最多可能用時 ${seconds} 秒，而平台會在 ${limit} 秒後終止工作。請調低時間倍率或課程的時間限制。`,
  );

const lacksPackages = (names: string): Text =>
  text(
    `It lacks ${names}, so TypeScript submissions that import them can't be graded. Add them with --node-modules.`,
    `其中缺少 ${names}，导入它们的 TypeScript 作业将无法评分。请用 --node-modules 加入。`,
    `其中缺少 ${names}，匯入它們的 TypeScript 作業將無法評分。請用 --node-modules 加入。`,
  );

const withoutHidden = (points: number): Text =>
  text(
    `Students can read this export, so it leaves out the hidden checks and their ${points} points. Grade the clones with batch.`,
    `学生能读到这个导出包，因此其中没有隐藏的检查，也不含它们的 ${points} 分。请用 batch 给克隆下来的仓库评分。`,
    `學生能讀到這個匯出檔，因此其中沒有隱藏的檢查，也不含它們的 ${points} 分。請用 batch 為複製下來的儲存庫評分。`,
  );
