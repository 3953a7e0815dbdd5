import {
  defineRubric,
  type Flaw,
  isJsonObject,
  type JsonObject,
  type KnownAnswers,
  MCP_RULES,
  mcpRubric,
  type Reply,
  showValue,
  text,
  verbatim,
} from "toolgrade/kit";
import {
  at,
  instantIn,
  instantInWords,
  type Location,
  MOVED_INSTANT,
  setupAt,
  timeIn,
} from "../time-tool/checks/clock.ts";
import { INSTANTS } from "../time-tool/checks/instants.ts";
import { whyWrongFields } from "../time-tool/checks/success.ts";
import fixtures from "./fixtures.json" with { type: "json" };
import tools from "./tools.json" with { type: "json" };

const NO_OBJECT: Flaw = {
  mistake: "not-an-object",
  problem: text("The answer is not a JSON object.", "回应不是 JSON 对象。", "回應不是 JSON 物件。"),
  hint: {
    python: text(
      "Return a dict with location, time and simulated. The SDK writes it as JSON.",
      "请返回带有 location、time 和 simulated 的字典，SDK 会把它写成 JSON。",
      "請傳回帶有 location、time 與 simulated 的字典，SDK 會把它寫成 JSON。",
    ),
    other: text(
      "The result's text holds an object with location, time and simulated, written as JSON.",
      "结果的文本应当是一个对象的 JSON，带有 location、time 和 simulated。",
      "結果的文字應該是一個物件的 JSON，帶有 location、time 與 simulated。",
    ),
  },
};

const STANDS_STILL: Flaw = {
  rule: MCP_RULES.honesty,
  mistake: "time-does-not-move",
  field: "time",
  problem: text(
    "reference was moved, and the date or the clock stayed as it was.",
    "reference 变了，日期或钟点却没有变。",
    "reference 變了，日期或時刻卻沒有變。",
  ),
  hint: text(
    "Every part of the time must be worked out from reference: none is written out, and none comes from the computer's clock.",
    "时间的每一部分都要由 reference 算出：不能写死，也不能取自电脑的时钟。",
    "時間的每一部分都要由 reference 算出：不能寫死，也不能取自電腦的時鐘。",
  ),
};

/** In whatever format: the numbers of the date, and those of the clock. */
function partsOf(reply: Reply): string[] {
  const numbers = (reply.text || JSON.stringify(reply.shown)).replace(/\\u[\da-f]{4}/gi, "").match(/\d+/g) ?? [];
  return [numbers.slice(0, 3).join(), numbers.slice(3, 5).join()].filter(Boolean);
}

const known: KnownAnswers = {
  options: (setup) => at(instantIn(setup)),
  setupText: (setup) => instantInWords(instantIn(setup)),
  setups: { honesty: [setupAt(MOVED_INSTANT)], valid: INSTANTS.map(setupAt) },
  expected({ arguments: { location = null } }, setup) {
    return verbatim(showValue({ location, time: timeIn(location as Location, instantIn(setup)), simulated: true }));
  },
  async judge({ call, reply, setup, under }, grading) {
    const instant = instantIn(setup);
    const objects = reply.readings.filter((each): each is JsonObject => isJsonObject(each));
    const flaws = objects.map((each) => whyWrongFields(each, call.arguments.location as Location, instant, grading));
    if (flaws.includes(undefined)) return undefined;
    const unmoved = instant === MOVED_INSTANT ? await under({}) : undefined;
    const standsStill = unmoved && partsOf(reply).some((part, index) => part === partsOf(unmoved)[index]);
    return standsStill ? STANDS_STILL : (flaws[0] ?? NO_OBJECT);
  },
  offersAnswer: ({ shown }) => /\d:\d\d|\d{4}\D\d\d?\D\d/.test(JSON.stringify(shown)),
};

export default defineRubric(mcpRubric({ tools, fixtures, known }));
