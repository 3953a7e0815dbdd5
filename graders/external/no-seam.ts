import { GraderError } from "../base/errors.ts";
import { type Text, text } from "../base/text.ts";
import { NEEDS, seenOnlyFromOutside } from "../kit/prerequisites.ts";

const SEAMS = {
  ...NEEDS,
  inside: NEEDS.driver,
  request: text(
    "a request that the program's protocol can't carry or leaves open",
    "发送该程序的协议无法传递或未作规定的请求",
    "送出該程式的協定無法傳遞或未作規定的請求",
  ),
} satisfies Record<string, Text>;

export type Seam = keyof typeof SEAMS;

/** Something was asked of a program that only the source of one in a host can offer. */
export class NoSeam extends GraderError {
  constructor(seam: Seam) {
    super(seenOnlyFromOutside(SEAMS[seam]));
  }
}
