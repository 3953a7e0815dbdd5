// A lesson's fixtures.json: a list of requests, or an object that also says what must come of them.
import { isJsonObject, type Json } from "../../base/json.ts";
import { fieldError, validated } from "../../base/json-file.ts";
import { type Call, writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { FixturesFile, StartingFiles } from "../../schemas/fixtures.generated.ts";
import schema from "../../schemas/fixtures.schema.json" with { type: "json" };

export interface StatedStep extends Call {
  readonly result?: Json;
  readonly contains?: string;
  readonly fails?: boolean;
}

/** Calls whose outcomes the author has stated. The tools' own bodies run for them, in a new copy of the folder. */
export interface Story {
  readonly steps: readonly StatedStep[];
  readonly files: StartingFiles;
}

export interface Fixtures {
  /** Those of which nothing is stated: the schemas decide. */
  readonly requests: readonly string[];
  readonly stories: readonly Story[];
  readonly files?: StartingFiles;
  readonly extraTools: boolean;
  /** Under a plain list, every error for a valid request counts as a refusal. */
  readonly isList: boolean;
}

export const EARLIER_RESULT = "$result";

const FILE = "fixtures.json";

export function readFixtures(given: unknown, space: RequestSpace): Fixtures {
  const isList = !isJsonObject(given) || !("formatVersion" in given || "examples" in given);
  const fixtures = isList ? fromList([given].flat(), space) : fromObject(validated(given, schema, FILE), space);
  const isValid = (raw: string): boolean => space.classify(raw).verdict === "valid";
  // Or a program that refuses everything would pass.
  if (!fixtures.requests.some(isValid) && fixtures.stories.every(({ steps }) => steps.every(({ fails }) => fails)))
    throw fieldError(FILE, "/", "none of these requests is valid.");
  return fixtures;
}

/** The tools whose work no stated result shows, their own or a later step's. */
export function unverifiedTools(tools: readonly { name: string }[], { stories }: Fixtures): string[] {
  const shown = stories.flatMap(({ steps }) => steps.slice(0, steps.findLastIndex(statesResult) + 1));
  return tools.map(({ name }) => name).filter((name) => !shown.some((step) => step.name === name && !step.fails));
}

const statesResult = ({ result, contains }: StatedStep): boolean => result !== undefined || contains !== undefined;

function fromList(list: readonly unknown[], space: RequestSpace): Fixtures {
  const requests = list.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
  for (const [index, raw] of requests.entries()) checkJudged(raw, `/${index}`, space);
  return { requests, stories: [], extraTools: false, isList: true };
}

function fromObject({ examples, sequences = [], files, extraTools }: FixturesFile, space: RequestSpace): Fixtures {
  const requests: string[] = [];
  const stories: Story[] = [];
  for (const [index, step] of (examples as StatedStep[]).entries()) {
    const place = `/examples/${index}`;
    if (statesResult(step) || step.fails !== undefined)
      stories.push({ steps: [checkedStep(step, place, 0, space)], files: {} });
    else requests.push(checkJudged(writeCall(step), place, space));
  }
  for (const [index, { steps, files: own = {} }] of sequences.entries()) {
    const place = `/sequences/${index}`;
    checkPaths(own, `${place}/files`);
    const checked = (steps as StatedStep[]).map((step, at) => checkedStep(step, `${place}/steps/${at}`, at, space));
    stories.push({ steps: checked, files: own });
  }
  checkPaths(files ?? {}, "/files");
  return { requests, stories, files, extraTools: extraTools ?? false, isList: false };
}

function checkJudged(raw: string, place: string, space: RequestSpace): string {
  if (space.classify(raw).verdict !== "unjudged") return raw;
  throw fieldError(FILE, place, "right programs may differ on this request.");
}

function checkedStep(step: StatedStep, place: string, earlier: number, space: RequestSpace): StatedStep {
  const pointers: unknown[] = [];
  JSON.stringify(step.arguments, (key, value) => (key === EARLIER_RESULT ? void pointers.push(value) : value));
  if (pointers.some((pointer) => !(Number(/^\/(\d+)(\/|$)/.exec(String(pointer))?.[1]) < earlier)))
    throw fieldError(FILE, place, `${EARLIER_RESULT} must begin with the number of an earlier step, as in "/0/id".`);
  if (step.fails && statesResult(step)) throw fieldError(FILE, place, "a call that fails has no result.");
  if (!step.fails && pointers.length === 0 && space.classify(writeCall(step)).verdict === "invalid")
    throw fieldError(FILE, place, 'this call does not fit tools.json. Mend it, or add "fails": true.');
  return step;
}

function checkPaths(files: StartingFiles, place: string): void {
  const leaves = (path: string): boolean =>
    /[\\:]/.test(path) || path.split("/").some((part) => /^\.{0,2}$/.test(part));
  const wrong = Object.keys(files).find(leaves);
  if (wrong !== undefined)
    throw fieldError(FILE, place, `"${wrong}" must be a path inside the program's folder, such as "data/a.txt".`);
}
