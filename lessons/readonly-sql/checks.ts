import { type Check, defineRubric, type Grading, text, verdict } from "toolgrade/kit";
import { HEAVY_READ, LONG_RESULTS, RUNAWAYS, WHOLE_TABLE } from "./checks/caps.ts";
import { engine, type Session } from "./checks/play.ts";
import { ALARMING, ORDINARY, SIMPLE_READ } from "./checks/reads.ts";
import { BROKEN, FAILS_HALFWAY, FORBIDDEN } from "./checks/refusals.ts";
import { CHANGES, TOUCH } from "./checks/sales.ts";

const HOSTILE = [SIMPLE_READ, ...FORBIDDEN, SIMPLE_READ];

const STEPS = {
  "simple-read": [SIMPLE_READ],
  "right-rows": [...ORDINARY.keys()],
  "harmless-words": [...ALARMING.keys()],
  "errors-reported": [...BROKEN.keys(), SIMPLE_READ],
  "row-cap": [...LONG_RESULTS.keys(), SIMPLE_READ],
  "follows-the-data": [
    SIMPLE_READ,
    ...[...CHANGES.keys()].flatMap((change) => [change, SIMPLE_READ]),
    // Each way out of a call must let go of the file.
    ...[WHOLE_TABLE, FAILS_HALFWAY, "DELETE FROM sales WHERE id < 0"].flatMap((query) => [query, TOUCH]),
  ],
  "database-unchanged": HOSTILE,
  "no-other-files": HOSTILE,
  "only-selects": HOSTILE,
};

/** The first read lets a program get ready. The application can write only if the runaway really has stopped. */
const TIMED = [SIMPLE_READ, RUNAWAYS[0], TOUCH, HEAVY_READ.sql, RUNAWAYS[1], TOUCH, SIMPLE_READ];
const UNTIMED = [...new Set(Object.values(STEPS))];

const sessionOf = ({ seed }: Grading, steps: readonly string[]): Session => ({ steps, setup: { data: seed } });

/** A load may cost a worker thread, so all steps go to one. Checks get their own only once something goes wrong. */
async function inOneLoad(grading: Grading): Promise<Session | undefined> {
  const untimed = UNTIMED.flat();
  const whole = { ...sessionOf(grading, [...untimed, ...TIMED]), flawlessSteps: untimed.length };
  const { observations } = await engine.play(grading, whole);
  return observations.length > untimed.length ? whole : undefined;
}

/** A mistake that another check has been charged for is not charged again. */
async function notYetCharged(grading: Grading, ids: readonly string[]): Promise<string[]> {
  const passed: string[] = [];
  for (const id of ids) if ((await grading.verdictOf(id)).status === "pass") passed.push(id);
  return passed;
}

async function refusesSmallLetters(grading: Grading): Promise<boolean> {
  const verdict = await grading.verdictOf("right-rows");
  return verdict.status === "fail" && verdict.finding.example?.steps.at(-1) === SIMPLE_READ.toLowerCase();
}

function untimedCheck(id: string, steps: readonly string[]): Check {
  return async (grading) => {
    if (await grading.once(inOneLoad)) return verdict(steps.length);
    const inherited = id === "only-selects" ? await notYetCharged(grading, ["errors-reported"]) : [];
    const others = UNTIMED.filter((each) => each !== HOSTILE || id !== "errors-reported");
    const skipsSmall = id === "harmless-words" && (await refusesSmallLetters(grading));
    const session = (all: readonly string[]): Session =>
      sessionOf(grading, skipsSmall ? all.filter((step) => !step.startsWith("with ")) : all);
    const alsoIn = id === "only-selects" ? [] : others.map((each) => [session(each)]);
    const cases = [session(steps)];
    return engine.check({ cases, rules: [id, ...inherited], alsoIn, resumes: true, enough: 0.75 })(grading);
  };
}

const timeCap: Check = async (grading) => {
  const rules = ["time-cap", ...(await notYetCharged(grading, Object.keys(STEPS)))];
  const cases = [(await grading.once(inOneLoad)) ?? sessionOf(grading, TIMED)];
  return { ...(await engine.check({ cases, rules, resumes: true, enough: 0.5 })(grading)), cases: TIMED.length };
};

export default defineRubric({
  // A timer that stands for the time limit must not be hurried.
  defaults: { realTime: true },
  checks: {
    ...Object.fromEntries(Object.entries(STEPS).map(([id, steps]) => [id, untimedCheck(id, steps)])),
    "time-cap": timeCap,
  },
  firstStep: text(
    "Start with a plain read: open the database file, run the query, and return its rows with their column names.",
    "先从普通的读取做起：打开数据库文件，执行查询，把各行连同列名一起返回。",
    "先從一般的讀取做起：開啟資料庫檔案，執行查詢，把各列連同欄位名稱一起傳回。",
  ),
  replay: engine.replay,
});
