// Sends steps to a freshly loaded program with a database of its own. A step is SQL, or a change by the application.
import {
  type Answer,
  createEngine,
  dataSeed,
  type Flaw,
  type Grading,
  isLost,
  type Observation,
  type Program,
  resultOf,
  type Scenario,
  text,
} from "toolgrade/kit";
import { isRunaway, SECONDS, TRICKLE } from "./caps.ts";
import { Database } from "./database.ts";
import { expectationOf } from "./expectations.ts";
import * as say from "./findings.ts";
import { withPlace } from "./places.ts";
import { DB, whyForbidden } from "./refusals.ts";
import { BY_THE_APPLICATION, salesFor } from "./sales.ts";

export interface Session extends Scenario {
  /** It is given up at a flaw in this many of its first steps. */
  readonly flawlessSteps?: number;
}

/** Past this, a runaway's answer may be late because the program keeps to a limit of its own. */
const PROMPT_SECONDS = 0.12;

async function* play(grading: Grading, { steps, setup = {}, flawlessSteps = 0 }: Session): AsyncIterable<Observation> {
  const program = await grading.load();
  const database = new Database(program, grading);
  const unmade = await database.create(salesFor(dataSeed(grading, setup)));
  if (unmade) {
    const { expected, judge } = expectationOf(steps[0] ?? "", [], grading);
    return yield { answer: unmade, expected, flaws: judge(unmade) };
  }
  for (const [index, step] of steps.entries()) {
    const observation = step.startsWith(BY_THE_APPLICATION)
      ? await database.change(step, isRunaway(steps[index - 1]))
      : await query(program, database, step, grading);
    yield observation;
    if (index < flawlessSteps && observation.flaws.some(Boolean)) return;
  }
}

async function query(program: Program, database: Database, step: string, grading: Grading): Promise<Observation> {
  const { seconds, expected, judge } = expectationOf(step, database.sales, grading);
  const send = async (limit: number): Promise<Timed> => {
    const start = performance.now();
    const sql = database.withPath(step);
    const answer = await program.call("fetch_sales_data_using_sqlite_query", sql, database.path, limit);
    return { answer: database.withoutPath(answer), took: (performance.now() - start) / 1000 };
  };
  await database.noteAims(step);
  const sent = await send(seconds);
  const { answer } = sent;
  // A very fast machine may finish this one in time.
  const isInTime = step === TRICKLE && sent.took < 1.5 * seconds && resultOf(answer)?.ok === true;
  const flaws = isInTime ? [] : judge(answer);
  if (isLost(answer)) return { answer, expected, flaws };
  const damage = await database.look(whyForbidden(step) !== undefined);
  if (isRunaway(step) && !isInTime && !damage.some(Boolean) && !flaws.some((flaw) => flaw?.rule === "time-cap"))
    flaws.push(await whyMistimed(sent, send));
  // A statement that did damage is charged to the check for that damage alone.
  const isDamaged = damage.some((flaw) => flaw && flaw !== say.LEFT_LOCKED);
  return {
    answer,
    expected,
    flaws: [...damage, ...flaws.filter((flaw) => !isDamaged || flaw?.rule !== "only-selects")],
  };
}

interface Timed {
  readonly answer: Answer;
  readonly took: number;
}

/** A busy machine can make an answer late, but never early. So lateness must come twice, or is put to another test. */
async function whyMistimed({ took }: Timed, send: (limit: number) => Promise<Timed>): Promise<Flaw | undefined> {
  const { runaway, grace } = SECONDS;
  if (took < runaway / 2) return say.STOPS_TOO_SOON;
  if (took < runaway + PROMPT_SECONDS) return undefined;
  if (took > runaway + grace) return (await send(runaway)).took > runaway + grace ? say.STOPS_LATE : undefined;
  // Just short of a whole number, so that a limit which is cut to whole seconds shows too.
  const longer = Math.min(Math.ceil(1.75 * took) - 0.1, 3.5);
  const again = await send(longer);
  const wasStopped = !isLost(again.answer) && resultOf(again.answer)?.ok !== true;
  return wasStopped && again.took < 0.7 * longer ? say.IGNORES_SECONDS : undefined;
}

export const engine = createEngine<Session>({
  play,
  write: ({ steps, setup }) => ({ steps, setup }),
  read: ({ steps, setup }) => ({ steps, setup }),
  explain: (flaw, _, grading) => withPlace(flaw, grading),
  // Without a read before it, a runaway's time may be up before the program has opened the database.
  allows: ({ steps }) => !isRunaway(steps[0]),
  atHang({ steps, setup }) {
    const runaway = steps.findLastIndex(isRunaway);
    return { steps: steps.slice(runaway < 0 ? -1 : Math.max(runaway - 1, 0)), setup };
  },
  setupText: ({ steps }, _, flaw) =>
    JSON.stringify([steps, flaw?.problem]).includes(DB)
      ? text(`${DB} stands for the database's path`, `${DB} 代表数据库的路径`, `${DB} 代表資料庫的路徑`)
      : undefined,
});
