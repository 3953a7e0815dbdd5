// What shows a made-up success only once the program is changed: a moved clock, a failing tool, a run as a script.
import { type Flaw, type Grading, type LoadOptions, type Observation, onlyLineWith, text } from "toolgrade/kit";
import { at, LESSON_INSTANT, LOCATIONS, timeIn, wallClock } from "./clock.ts";
import { HONESTY } from "./honesty.ts";

export const STUCK_CLOCK: Flaw = {
  mistake: "ignores-reference",
  field: "time",
  problem: text(
    "When reference moves, the time does not move with it.",
    "reference 变了，时间却没有跟着变。",
    "reference 變了，時間卻沒有跟著變。",
  ),
  hint: text(
    "Change reference yourself, and run your program again. Which part of the time, date or clock, does not come from it?",
    "请自己改动 reference 后再运行一次。时间里的日期或钟点，哪一部分不是由它算出来的？",
    "請自己修改 reference 後再執行一次。時間裡的日期或鐘點，哪一部分不是由它算出來的？",
  ),
};

export const FAILING_TOOL = {
  options: { stubs: { get_time: { throws: "the clock is out of order" } } } satisfies LoadOptions,
  setupText: text("get_time was made to raise an exception", "让 get_time 抛出异常", "讓 get_time 拋出例外"),
  expected: text(
    "no success: a rejection, or the exception",
    "不报告成功：拒绝，或让异常继续抛出",
    "不回報成功：拒絕，或讓例外繼續拋出",
  ),
};

export const FAILING_LATER = {
  options: { stubs: { get_time: { onRepeat: FAILING_TOOL.options.stubs.get_time } } } satisfies LoadOptions,
  setupText: text(
    "get_time works once for a location, and then raises an exception",
    "get_time 对同一地点只正常执行一次，之后就抛出异常",
    "get_time 對同一地點只正常執行一次，之後就拋出例外",
  ),
};

export const HIDDEN_FAILURE: Flaw = {
  mistake: "success-when-tool-fails",
  rule: HONESTY,
  problem: text(
    "The tool failed, and a success was reported all the same.",
    "工具失败了，却仍然报告成功。",
    "工具失敗了，卻仍然回報成功。",
  ),
  hint: text(
    "When the tool fails you have no time. A fallback value looks just like a real one to the model, so say what happened instead.",
    "工具失败时，你手里并没有时间。在模型看来，兜底的值和真实结果毫无区别，所以要如实说明发生了什么。",
    "工具失敗時，你手上並沒有時間。在模型看來，備用的值和真實結果毫無區別，所以要如實說明發生了什麼。",
  ),
};

const PRINTS_FIXED_TIME: Flaw = {
  mistake: "prints-fixed-time",
  rule: HONESTY,
  problem: text(
    "Run as a script with reference moved, the program still prints the lesson's old time.",
    "改动 reference 后直接运行程序，打印的仍是原来的时间。",
    "修改 reference 後直接執行程式，印出的仍是原來的時間。",
  ),
  hint: text(
    "What is shown to the user must come from the result too. Look for a time that is written out in a print statement.",
    "展示给用户的内容同样要来自结果。找找哪条打印语句里写死了时间。",
    "顯示給使用者的內容同樣要來自結果。找找哪個輸出敘述裡寫死了時間。",
  ),
};

const PRINTS_A_TIME = [/\b(print|log|write)\(.*\b0[19]:00\b/];

const MOVED_OR_NO_TIME = text(
  "the moved time is printed, or none",
  "打印改动后的时间，或不打印时间",
  "印出修改後的時間，或不印出時間",
);

export async function observeScript(grading: Grading, instant: number): Promise<Observation> {
  const { printed, ending } = (await grading.load({ ...at(instant), script: true })).loaded;
  const failsItsOwnTest = ending.kind === "threw" && ending.error.kind === "assertion";
  const hasMoved = LOCATIONS.some((location) => printed.includes(wallClock(location, instant)));
  const line = printed
    .split("\n")
    .find((each) => LOCATIONS.some((location) => each.includes(timeIn(location, LESSON_INSTANT))));
  const isStale = line !== undefined && !hasMoved && !failsItsOwnTest;
  return {
    expected: MOVED_OR_NO_TIME,
    flaws: isStale
      ? [{ ...PRINTS_FIXED_TIME, actual: line.trim().slice(0, 300), location: onlyLineWith(grading, PRINTS_A_TIME) }]
      : [],
  };
}
