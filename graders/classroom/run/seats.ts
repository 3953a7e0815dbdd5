// Who is in the class, what each handed in, and when.
import { GraderError } from "../../base/errors.ts";
import { text, verbatim } from "../../base/text.ts";
import { withConcern } from "../concerns.ts";
import { sameId } from "../download/unique-ids.ts";
import { digestOf } from "../folder/digest.ts";
import type { Seat } from "../folder/graded-class.ts";
import type { Shard } from "../folder/run-record.ts";
import { applyRoster, type Roster, withTeamsAsMembers } from "../gradebook/index.ts";
import type { RosterEntry } from "../gradebook/roster.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import { instantOf, wallClock } from "../times.ts";
import type { ClassResults, HandIn, Row } from "../types.ts";

/** One student before grading. */
export interface Place {
  readonly seat: Omit<Seat, "own">;
  readonly handIn?: HandIn;
}

type Assignment = Pick<ClassResults, "lang" | "due" | "timeZone">;

export const byId = (a: Row, b: Row): number => (a.id < b.id ? -1 : 1);

/** The whole class, sorted by id. */
export function seatClass(downloaded: readonly HandIn[], roster: Roster | undefined, assignment: Assignment): Place[] {
  const { lang } = assignment;
  const handIns = roster ? withTeamsAsMembers(downloaded, roster) : downloaded;
  const handedIn = handIns.flatMap(({ students, late }) =>
    students.map((student) => {
      const row: Row = { ...student, late, state: "needs-person", note: "" };
      return withConcern(row, "identity", student.sharedId !== undefined && sameId(student.sharedId), lang);
    }),
  );
  const rows = roster ? applyRoster(handedIn, roster, lang) : handedIn.sort(byId);
  const positions = new Map(handIns.flatMap(({ students }, at) => students.map(({ id }) => [id, at])));
  const entries = new Map<string | undefined, RosterEntry>(roster?.entries.map((entry) => [entry.id, entry]));
  return rows.map((row) => {
    const [at, entry] = [positions.get(row.id) ?? -1, entries.get(row.rosterId)];
    const handIn = handIns[at];
    const submitted = (roster && entry && listedTime(entry, roster, assignment)) ?? downloadedTime(handIn, assignment);
    const seat = {
      row: { ...row, submitted },
      handIn: downloaded[at]?.students[0]?.id,
      returnAs: handIn?.returnAs,
      extended: entry?.extended || undefined,
    };
    return { seat, handIn };
  });
}

/** A time that can't be read stops the run only where there is a deadline. */
function listedTime({ submitted, modified, lines }: RosterEntry, roster: Roster, { due, timeZone }: Assignment) {
  const written = submitted || (modified && wallClock(modified));
  const instant = written ? instantOf(written, timeZone) : undefined;
  if (typeof instant !== "object") return instant;
  if (!due) return undefined;
  throw sheetError(
    roster.sheet.path,
    submitted ? verbatim(`submitted: ${instant.problem}`) : NEEDS_ZONE,
    lines[0]?.number,
  );
}

function downloadedTime(handIn: HandIn | undefined, { due, timeZone }: Assignment): string | undefined {
  const instant = handIn?.submitted ? instantOf(handIn.submitted, timeZone) : undefined;
  if (typeof instant !== "object") return instant;
  if (due && !timeZone) throw new GraderError(NEEDS_ZONE);
  return undefined;
}

const NEEDS_ZONE = text(
  'The LMS\'s times have no offset. Give toolgrade.json the timeZone that the LMS shows you, such as "Asia/Shanghai".',
  '教学平台给出的时间没有时区。请在 toolgrade.json 中用 timeZone 写明平台使用的时区，例如 "Asia/Shanghai"。',
  '教學平台提供的時間沒有時區。請在 toolgrade.json 中用 timeZone 寫明平台使用的時區，例如 "Asia/Taipei"。',
);

/** A student stays in their shard whoever else hands in, and a group stays together. */
export function isInShard({ seat, handIn }: Place, { index, count }: Shard): boolean {
  return Number.parseInt(digestOf(handIn?.students[0]?.id ?? seat.row.id).slice(0, 12), 16) % count === index - 1;
}
