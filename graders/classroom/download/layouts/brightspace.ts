import { text } from "../../../base/text.ts";
import { groupBy, type Item, Refusal } from "../item.ts";
import { attemptNotes, type Claim, type Layout, NOTHING, workIn } from "./layout.ts";

// The time is in the instructor's own format, but always has a year and a space.
const TIME = String.raw`(?=(?:(?! - ).)*?(?:\b|_)20\d\d\D)(?:(?! - ).)+ (?:(?! - ).)+`;
const PATTERN = new RegExp(String.raw`^(?<user>\d+)-\d+ - (?<who>.+?) ?- (?<time>${TIME})(?: - (?<file>.+))?$`, "s");

/** `<userId>-<assignmentId> - <name> - <time> - <file>`, or a folder without the file. A site may add an id of its own. */
export const brightspace: Layout = {
  name: "brightspace",
  async read(items) {
    const parts = items.flatMap((item) => {
      const { user, who = "", time = "", file } = PATTERN.exec(item.name)?.groups ?? {};
      return user === undefined ? [] : [{ item, user, who, time, file }];
    });
    if (parts.length === 0) return NOTHING;
    const claims = [...groupBy(parts, ({ user, who }) => `${user}/${who}`).values()].map((own): Claim => {
      const aliases = own[0].who.split(" - ");
      const nameAt = aliases.findLastIndex((each) => each.includes(" "));
      const [name = ""] = aliases.splice(Math.max(0, nameAt), 1);
      const last = Math.max(...own.map(({ time }) => instantOf(time)));
      return {
        students: [{ id: own[0].user, name, aliases, idKind: "brightspace" }],
        submitted: Number.isNaN(last) ? undefined : new Date(last).toISOString().replace(".000Z", ""),
        async gather() {
          const times = [...new Set(own.map(({ time }) => time))];
          if (times.length > 1 && times.some((time) => Number.isNaN(instantOf(time)))) throw new Refusal(UNORDERED);
          const latest = times.sort((a, b) => instantOf(a) - instantOf(b)).at(-1);
          const work = own
            .filter(({ time }) => time === latest)
            .map(({ item, file }) => (file ? [{ ...item, name: file } satisfies Item] : workIn(item)));
          return { items: (await Promise.all(work)).flat(), notes: attemptNotes(times.length) };
        },
      };
    });
    return { claims, used: [...parts.map(({ item }) => item), ...items.filter(({ name }) => name === "index.html")] };
  },
};

/** Of `Sep 24, 2026 926 PM`, `24 September 2026 21_26` or `2026-09-24 2126`. NaN where day and month could be confused. */
function instantOf(time: string): number {
  const [, day = "", hour, minute, half = ""] = /^(.+?),? (\d\d?)[_:.]?(\d\d) ?([AP]M)?$/i.exec(time) ?? [];
  const isClear = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|^\d{4}-/i.test(day);
  return isClear ? Date.parse(`${day} ${hour}:${minute} ${half} UTC`) : Number.NaN;
}

const UNORDERED = text(
  "There are several attempts, and their dates don't tell which is the latest. Give that one as a replacement.",
  "有多次提交，但无法从日期判断哪一次最新。请把最新的一次指定为替换文件。",
  "有多次繳交，但無法從日期判斷哪一次最新。請將最新的一次指定為替換檔案。",
);
