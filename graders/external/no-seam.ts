import { GraderError } from "../base/errors.ts";
import { type Text, text } from "../base/text.ts";

const NEEDS = {
  instant: text("setting the program's clock", "设定程序的时刻", "設定程式的時刻"),
  tool: text("watching or replacing a tool", "观察或替换工具", "觀察或替換工具"),
  marker: text("planting a function in the program", "在程序里预先放入函数", "在程式裡預先放入函式"),
  script: text("running the program as a script", "把程序当作脚本运行", "把程式當作指令碼執行"),
  inside: text("reaching names inside the program", "访问程序内部的名称", "存取程式內部的名稱"),
  request: text(
    "a request that the program's protocol can't carry or leaves open",
    "发送该程序的协议无法传递或未作规定的请求",
    "送出該程式的協定無法傳遞或未作規定的請求",
  ),
} satisfies Record<string, Text>;

export type Seam = keyof typeof NEEDS;

/** Something was asked of a program that only the source of one in a host can offer. */
export class NoSeam extends GraderError {
  constructor(seam: Seam) {
    const need = NEEDS[seam];
    super(
      text(
        `This can't be judged for a program that is seen only from outside: it takes ${need.en}.`,
        `只能从外部观察这个程序，因此无法评判这一项：它需要${need["zh-CN"]}。`,
        `只能從外部觀察這個程式，因此無法評判這一項：它需要${need["zh-TW"]}。`,
      ),
    );
  }
}
