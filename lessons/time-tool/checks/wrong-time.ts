// Says how a time differs from the right one, and names a cause only where the numbers show it.
import { byLanguage, type Flaw, type Grading, type Json, joinSentences, type Text, text } from "toolgrade/kit";

const LAYOUT = /^(\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d) ([+-]\d{4})$/;

const PARTS = {
  year: text("year", "年份", "年份"),
  month: text("month", "月份", "月份"),
  day: text("day", "日", "日"),
  hour: text("hour", "小时", "小時"),
  minute: text("minute", "分钟", "分鐘"),
  offset: text("offset", "时区偏移", "時區偏移"),
};

type Parts = Record<keyof typeof PARTS, string>;
const NAMES = Object.keys(PARTS) as (keyof Parts)[];

function partsOf(time: string): Parts | undefined {
  const found = LAYOUT.exec(time)?.slice(1);
  return found && (Object.fromEntries(NAMES.map((name, index) => [name, found[index]])) as Parts);
}

export function wrongTime(time: Json | undefined, right: string, grading: Grading): Flaw {
  const [given, wanted] = [typeof time === "string" ? partsOf(time) : undefined, partsOf(right) as Parts];
  if (!given) return wrongLayout(time, right);
  const [only, ...more] = NAMES.filter((name) => given[name] !== wanted[name]);
  const where =
    only &&
    more.length === 0 &&
    text(
      `Only the ${PARTS[only].en} differs: it is ${given[only]}, and should be ${wanted[only]}.`,
      `只有${PARTS[only]["zh-CN"]}不对：是 ${given[only]}，应当是 ${wanted[only]}。`,
      `只有${PARTS[only]["zh-TW"]}不對：是 ${given[only]}，應該是 ${wanted[only]}。`,
    );
  return {
    mistake: "wrong-time",
    field: "time",
    problem: joinSentences(text("The time is wrong.", "时间不对。", "時間不對。"), where || undefined),
    hint: causeOf(given, wanted, more.length === 0 ? only : undefined, grading) ?? FOLLOW_IT_BACK,
  };
}

function causeOf(given: Parts, wanted: Parts, only: keyof Parts | undefined, grading: Grading): Text | undefined {
  const isMixedUp = given.minute !== wanted.minute ? given.minute === wanted.month : given.month === wanted.minute;
  if ((only === "minute" || only === "month") && isMixedUp) return byLanguage(grading, { python: MONTH_OR_MINUTE });
  if (only === "month" && Number(given.month) === Number(wanted.month) - 1)
    return byLanguage(grading, { javascript: MONTHS_FROM_ZERO });
  if (only === "hour" && Math.abs(Number(given.hour) - Number(wanted.hour)) === 12) return TWELVE_HOURS;
  if (given.offset !== wanted.offset) return OFFSETS;
  const isSameClock = given.hour === wanted.hour && given.minute === wanted.minute;
  return isSameClock || Number(given.hour) > 23 ? DATE_FOLLOWS : undefined;
}

function wrongLayout(time: Json | undefined, right: string): Flaw {
  const problem = text(
    "The time is not written as the assignment asks.",
    "时间的写法不符合要求。",
    "時間的寫法不符合要求。",
  );
  const flaw = { mistake: "wrong-time-layout", field: "time", problem };
  if (typeof time !== "string") return { ...flaw, hint: NOT_TEXT };
  const same = [...`${right}\0`].findIndex((character, index) => time[index] !== character);
  const [start, has, wants] = [right.slice(0, same), time.slice(same, same + 30), right.slice(same)].map((each) =>
    JSON.stringify(each),
  );
  const hint = text(
    `After ${start} it goes on with ${has}, where ${wants} is due. Every character counts, spaces too.`,
    `在 ${start} 之后，你写的是 ${has}，应当是 ${wants}。每个字符都要一致，空格也算。`,
    `在 ${start} 之後，你寫的是 ${has}，應該是 ${wants}。每個字元都要一致，空格也算。`,
  );
  return { ...flaw, hint: same > 0 ? hint : THE_LAYOUT };
}

const THE_LAYOUT = text(
  "Write it as in 2026-09-04 09:00 +0800: the date, hours and minutes, then the offset as a sign and four digits.",
  "请写成 2026-09-04 09:00 +0800 这样：依次是日期、时和分，最后是带符号的四位偏移。",
  "請寫成 2026-09-04 09:00 +0800 這樣：依序是日期、時與分，最後是帶正負號的四位數偏移。",
);

const NOT_TEXT = joinSentences(text("time must be a string.", "time 必须是字符串。", "time 必須是字串。"), THE_LAYOUT);

const FOLLOW_IT_BACK = text(
  "Follow each part that differs back to where it is worked out from reference.",
  "请顺着不一样的那几部分往回找，看它们是怎样由 reference 算出来的。",
  "請順著不一樣的那幾部分往回找，看它們是怎樣由 reference 算出來的。",
);

const MONTH_OR_MINUTE = text(
  "Month and minute have the same number here. In a date format, %m is the month and %M the minute.",
  "这里月份和分钟是同一个数。在日期格式里，%m 是月份，%M 才是分钟。",
  "這裡月份與分鐘是同一個數字。在日期格式裡，%m 是月份，%M 才是分鐘。",
);

const MONTHS_FROM_ZERO = text(
  "A Date counts its months from 0: January is 0.",
  "Date 的月份从 0 数起：一月是 0。",
  "Date 的月份從 0 數起：一月是 0。",
);

const TWELVE_HOURS = text(
  "It is 12 hours off. The hours run from 00 to 23.",
  "正好差 12 小时。小时应当从 00 数到 23。",
  "正好差 12 小時。小時應該從 00 數到 23。",
);

const OFFSETS = text(
  "上海 is always +0800 and UTC always +0000, whatever zone the computer is in.",
  "不论电脑在哪个时区，上海总是 +0800，UTC 总是 +0000。",
  "不論電腦在哪個時區，上海總是 +0800，UTC 總是 +0000。",
);

const DATE_FOLLOWS = text(
  "The date must be the location's own, at that very moment. Where does yours come from?",
  "日期必须是该地点在那一刻的日期。你的日期是从哪里来的？",
  "日期必須是該地點在那一刻的日期。你的日期是從哪裡來的？",
);
