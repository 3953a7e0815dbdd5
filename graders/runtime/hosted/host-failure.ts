import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";

/** A host did not start, or says that it can't go on. Once student code has run in it, that may be the code's doing. */
export class HostFailure extends GraderError {
  constructor(reason: string) {
    const said = shorten(reason.replace(/\s+/g, " "), 600);
    super(
      text(
        `The grader could not start the program, through no fault of the submission: ${said}`,
        `评分器无法启动程序，这不是作业本身的问题：${said}`,
        `評分器無法啟動程式，這不是作業本身的問題：${said}`,
      ),
    );
  }
}
