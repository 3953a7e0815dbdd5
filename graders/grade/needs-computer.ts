// What a browser can't judge is neither a failure nor a pass.
import { joinSentences, type Text, text } from "../base/text.ts";
import { skipped, type Verdict } from "../kit/check.ts";
import type { Lack } from "../runtime/hosted/runtime.ts";
import type { CheckResult, Report } from "../schemas/report.generated.ts";

const NEEDS_COMPUTER = "needs-computer";

function wanted({ kind, name }: Lack): Text {
  switch (kind) {
    case "threads":
      return text("threads of the operating system", "操作系统的线程", "作業系統的執行緒");
    case "processes":
      return text("starting another process", "启动另一个进程", "啟動另一個行程");
    case "sockets":
      return text("network sockets", "网络套接字", "網路通訊端");
    case "signals":
      return text("signals of the operating system", "操作系统的信号", "作業系統的訊號");
    case "stack":
      return text("a deeper call stack", "更深的调用栈", "更深的呼叫堆疊");
    case "waiting":
      return text(
        "Python that can wait for an answer, as it can in Chrome and Edge",
        "能等待回应的 Python（Chrome 和 Edge 里可以）",
        "能等待回應的 Python（Chrome 與 Edge 裡可以）",
      );
    case "module":
      return text(`${name} from Node`, `Node 的 ${name}`, `Node 的 ${name}`);
    case "package":
      return text(
        `the module ${name} (if that is a typo or a file of your own, mend the import)`,
        `模块 ${name}（如果是拼错了，或是你自己的文件，请改正这条导入）`,
        `模組 ${name}（如果是拼錯了，或是你自己的檔案，請修正這個匯入）`,
      );
    case "program":
      return text(`running ${name} as a program`, `把 ${name} 作为程序运行`, `把 ${name} 當作程式執行`);
  }
}

export function lackInWords(lack: Lack): Text {
  const what = wanted(lack);
  return text(
    `This needs a computer. It takes what this browser does not have: ${what.en}.`,
    `这一项需要在电脑上评分，因为它要用到这个浏览器没有的东西：${what["zh-CN"]}。`,
    `這一項需要在電腦上評分，因為它要用到這個瀏覽器沒有的東西：${what["zh-TW"]}。`,
  );
}

export function onAComputer(lesson: string): Text {
  const command = `npm run grade -- --lesson ${lesson}`;
  return text(
    `To grade it, put your files in the course's repository and run: ${command}`,
    `请把你的文件放进课程的仓库，然后运行：${command}`,
    `請把你的檔案放進課程的儲存庫，然後執行：${command}`,
  );
}

export function needsComputer(lack: Lack, lesson: string): Verdict {
  return skipped({ mistake: NEEDS_COMPUTER, problem: lackInWords(lack), hint: onAComputer(lesson) });
}

export const needsComputerText = (lack: Lack, lesson: string): Text =>
  joinSentences(lackInWords(lack), onAComputer(lesson));

export const checksForComputer = ({ checks }: Pick<Report, "checks">): CheckResult[] =>
  checks.filter(({ status, mistake }) => status === "skipped" && mistake === NEEDS_COMPUTER);

/** Nothing has failed, but not all could be judged. */
export const isUndecided = (report: Report): boolean =>
  checksForComputer(report).length > 0 &&
  report.checks.every(({ status }) => status === "pass" || status === "skipped");
