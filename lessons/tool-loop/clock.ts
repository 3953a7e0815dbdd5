// The clock that stands in for the student's.
import { type Grading, isJsonObject, type Json, type LoopCall, type Output, randomIntegers } from "toolgrade/kit";

export const TOOL = "get_current_time";
export const TIME_OF_DAY = /(?<![\d:+-])\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?( ?[AP]M)?/i;

const PROBED = ["Tokyo", "San Francisco", "Shanghai", "上海", "UTC"];
/** When an error was logged is not the time anywhere. */
const TIMESTAMP = /^\W*[\d:.,TZ -]+|"timestamp":\s*"[^"]*"/g;

export const givesATime = (error: string): boolean => TIME_OF_DAY.test(error.replace(TIMESTAMP, ""));

export async function clockOutputs(grading: Grading): Promise<(call: LoopCall, serial: number) => Output> {
  const shaped = await outputLikeTheTools(grading);
  const [start = 0] = randomIntegers(grading.seed, 1, 0, 3599);
  return (call, serial) => {
    // From 01:00:00 to 12:59:59, which suits a 12-hour clock too. The seed moves only the minutes and seconds.
    const seconds = 3600 * (1 + (serial % 12)) + ((start + 167 * serial) % 3600);
    const mark = new Date(1000 * seconds).toISOString().slice(11, 19);
    return { value: shaped(String(call.arguments.location), mark), mark };
  };
}

/** The program's loop may rely on the shape of what its own tool returns, so the stub keeps that shape. */
async function outputLikeTheTools(grading: Grading): Promise<(place: string, time: string) => Json> {
  const samples = grading.names[TOOL]?.state === "found" ? await samplesOf(grading) : [];
  const sample = samples.find(({ value }) => TIME_OF_DAY.test(JSON.stringify(value)));
  if (!sample) {
    const givesObjects = samples.some(({ value }) => isJsonObject(value));
    return (location, current_time) =>
      givesObjects ? { location, current_time } : JSON.stringify({ location, current_time });
  }
  return (place, time) =>
    withEachText(sample.value, (text) =>
      text
        .replace(new RegExp(TIME_OF_DAY, "gi"), (_, half) => (half ? `${time} AM` : time))
        .replace(/\d{4}-\d\d-\d\d/g, "2026-09-04")
        .replaceAll(sample.place, () => (text.startsWith("{") ? JSON.stringify(place).slice(1, -1) : place)),
    );
}

async function samplesOf(grading: Grading): Promise<{ place: string; value: Json }[]> {
  // In JavaScript a tool often takes its arguments as one object.
  const asked = PROBED.flatMap((place) => [place, { location: place }].map((given) => ({ place, given })));
  const program = await grading.load();
  const answers = await program.callEach(
    TOOL,
    asked.map(({ given }) => [given]),
  );
  return asked.flatMap(({ place }, index) => {
    const outcome = answers[index]?.outcome;
    return outcome?.kind === "returned" ? [{ place, value: outcome.value }] : [];
  });
}

function withEachText(value: Json, change: (text: string) => string): Json {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? change(each) : each));
}
