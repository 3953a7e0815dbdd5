import { existsSync } from "node:fs";
import { GraderError } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import { text } from "../../base/text.ts";

/** A file of the grader's part for browsers, which the copies that students and platforms get are without. */
export function webPath(name = ""): string {
  if (existsSync(packagePath("dist", "web"))) return packagePath("dist", "web", name);
  throw new GraderError(
    text(
      "This copy of the grader was handed out without its part for browsers. Use a clone of toolgrade for this command.",
      "这份评分器在分发时没有带上用于浏览器的部分。请用 toolgrade 的完整克隆来运行这条命令。",
      "這份評分器在分發時沒有附上用於瀏覽器的部分。請用 toolgrade 的完整複本來執行這個指令。",
    ),
  );
}
