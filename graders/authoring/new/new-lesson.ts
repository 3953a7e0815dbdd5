import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import { spaceOf } from "../../kit/dispatcher/rubric.ts";
import { builtInLessonIds } from "../../lesson/lesson.ts";
import manifestSchema from "../../schemas/manifest.schema.json" with { type: "json" };
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { type Definitions, readDefinitions } from "./definitions.ts";
import type { File } from "./folder.ts";
import { toolsFromServer } from "./from-server.ts";
import { lessonFiles } from "./lesson-files.ts";
import { loopFiles } from "./loop/lesson-files.ts";
import { asOffered } from "./loop/offered.ts";
import { mcpFiles } from "./mcp/lesson-files.ts";

interface Kind {
  /** Changes what such a lesson can't take as it is, and notes that. */
  adapt?(definitions: Definitions): Definitions;
  files(id: string, tools: readonly ToolDefinition[], space: RequestSpace): Promise<File[]>;
}

/** MCP wants each schema to say that it is an object's. */
const asObjects = ({ tools, notes }: Definitions): Definitions => ({
  tools: tools.map((tool) => ({ ...tool, parameters: { ...tool.parameters, type: "object" } })),
  notes,
});

const KINDS = {
  dispatcher: { files: lessonFiles },
  loop: { adapt: asOffered, files: loopFiles },
  mcp: { adapt: asObjects, files: mcpFiles },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

const NOT_SECRET = text(
  "Its solutions are no secret: students get tools.json, and anyone with toolgrade can run `toolgrade new` on it and get the same solutions. For work that counts, add checks of your own or have students explain their code.",
  "其中的答案并不保密：学生会拿到 tools.json，而任何有 toolgrade 的人对它运行 `toolgrade new`，都能得到同样的答案。如果作业要计入成绩，请加入你自己的检查，或者让学生讲解自己的代码。",
  "其中的解答並不保密：學生會拿到 tools.json，而任何有 toolgrade 的人對它執行 `toolgrade new`，都能得到同樣的解答。如果作業要計入成績，請加入你自己的檢查，或是請學生講解自己的程式碼。",
);

/**
 * Writes a lesson's folder, and returns what to tell its author. Nothing is written unless all of it can be. `source` is
 * a file, or the command of an MCP server.
 */
export async function newLesson(
  id: string,
  source: string | readonly string[],
  folder: string,
  kind: KindName = "dispatcher",
): Promise<Text[]> {
  checkId(id);
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) throw inTheWay(folder);
  const { adapt = (same) => same, files }: Kind = KINDS[kind];
  const [from, given] = typeof source === "string" ? [source] : ["tools/list", await toolsFromServer(source)];
  const { tools, notes } = adapt(readDefinitions(from, given));
  for (const [path, content] of await files(id, tools, spaceOf(tools, from))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const names = tools.map(({ name }) => name).join(", ");
  const next = `toolgrade verify ${/^[\p{L}\p{N}_./\\:-]+$/u.test(folder) ? folder : `"${folder}"`}`;
  return [
    ...notes,
    text(
      `Wrote a lesson on ${names} to ${folder}`,
      `已把关于 ${names} 的课程写入 ${folder}`,
      `已把關於 ${names} 的課程寫入 ${folder}`,
    ),
    NOT_SECRET,
    text(
      `Read its ASSIGNMENT.md, then test its rubric: ${next}`,
      `请先阅读其中的 ASSIGNMENT.zh-CN.md，再验证评分规则：${next}`,
      `請先閱讀其中的 ASSIGNMENT.zh-TW.md，再驗證評分規則：${next}`,
    ),
  ];
}

function checkId(id: string): void {
  if (new RegExp(manifestSchema.properties.id.pattern).test(id) && !builtInLessonIds().includes(id)) return;
  throw new GraderError(
    text(
      `"${id}" can't be a lesson's id. Use lower-case letters, digits, - and _, and no built-in lesson's id.`,
      `“${id}”不能作为课程的 id。请只用小写字母、数字、- 和 _，并且不要与内置课程重名。`,
      `「${id}」不能作為課程的 id。請只用小寫字母、數字、- 與 _，而且不要與內建課程同名。`,
    ),
  );
}

function inTheWay(folder: string): GraderError {
  return new GraderError(
    text(
      `${folder} already exists, and nothing is overwritten. Choose another folder with --out.`,
      `${folder} 已经存在，不会覆盖其中的内容。请用 --out 另选一个文件夹。`,
      `${folder} 已經存在，不會覆寫其中的內容。請用 --out 另選一個資料夾。`,
    ),
  );
}
