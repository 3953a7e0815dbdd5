// An instructor's own checks, added to a lesson that stays where it is.
import { extname } from "node:path";
import { GraderError } from "../base/errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../base/json.ts";
import { fieldError, noSuch, readJsonFile, validated } from "../base/json-file.ts";
import { text } from "../base/text.ts";
import { ChecksModules } from "../grade/checks-modules.ts";
import type { LessonSetup } from "../grade/lesson-setup.ts";
import { brokenChecks } from "../grade/rubric.ts";
import { asVerdict } from "../grade/verdict.ts";
import { type Check, type Rubric, type Scenario, verdict } from "../kit/check.ts";
import * as kit from "../kit/index.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { CheckSpec } from "../schemas/manifest.generated.ts";
import manifestSchema from "../schemas/manifest.schema.json" with { type: "json" };

interface OwnCheck extends CheckSpec {
  readonly fixtures?: readonly Json[];
  readonly run?: Check;
}

interface OwnChecks {
  readonly checks: readonly OwnCheck[];
}

const OWN_GROUP = text("This course's own checks", "本课程增加的检查", "本課程增加的檢查");

const { check: checkSchema, ...definitions } = manifestSchema.definitions;
const SCHEMA = {
  type: "object",
  required: ["checks"],
  additionalProperties: false,
  properties: {
    formatVersion: { enum: [1] },
    checks: {
      type: "array",
      minItems: 1,
      items: {
        ...checkSchema,
        properties: {
          ...checkSchema.properties,
          fixtures: { type: "array", minItems: 1, items: { type: ["string", "object"] } },
          run: {},
        },
      },
    },
  },
  definitions,
};

/** The set-up with the checks of a file at its end. */
export function withOwnChecks(setup: LessonSetup, path: string, hidden: boolean): LessonSetup {
  const { own, sources } = readChecks(path);
  const { lesson, rubric } = setup;
  const checks = [...lesson.checks];
  const functions = { ...rubric.checks };
  for (const [index, { fixtures, run, ...spec }] of own.entries()) {
    const wrong = (field: string, reason: string) => fieldError(path, `/checks/${index}/${field}`, reason);
    const ids = checks.map(({ id }) => id);
    if (ids.includes(spec.id)) throw wrong("id", `another check has the id "${spec.id}".`);
    const unknown = spec.after?.flat().find((id) => !ids.includes(id));
    if (unknown !== undefined) throw wrong("after", noSuch("earlier check", unknown, ids));
    const names = lesson.manifest.names.map(({ name }) => name);
    const unnamed = spec.names?.find((name) => !names.includes(name));
    if (unnamed !== undefined) throw wrong("names", noSuch("top-level name", unnamed, names));
    if (fixtures ? run !== undefined : typeof run !== "function")
      throw wrong("fixtures", "give either fixtures or, in a .ts file, a function run.");
    if (fixtures && !rubric.replay) throw wrong("fixtures", `${lesson.manifest.id} has no replay to judge them with.`);
    const scenarios = fixtures?.map((each, at) => scenarioOf(each, (reason) => wrong(`fixtures/${at}`, reason)));
    functions[spec.id] = blaming(`${path} (${spec.id})`, run ?? replaying(scenarios ?? [], rubric));
    checks.push({ after: firstHurdle(lesson), ...spec, group: OWN_GROUP, ...(hidden && { hidden }) });
  }
  return {
    ...setup,
    lesson: {
      ...lesson,
      checks,
      checksFiles: [...(lesson.checksFiles ?? []), { sources, hidden, ids: own.map(({ id }) => id) }],
    },
    rubric: { ...rubric, checks: functions },
  };
}

function readChecks(path: string): { own: readonly OwnCheck[]; sources: string[] } {
  if (extname(path) === ".json") return { own: readJsonFile<OwnChecks>(path, SCHEMA).checks, sources: [path] };
  try {
    const modules = new ChecksModules(path);
    const exported = (modules.run(kit) as { default?: OwnChecks }).default;
    if (exported === undefined) throw fieldError(path, "default", "export `{ checks: […] }` as the default.");
    validated(JSON.parse(JSON.stringify(exported)), SCHEMA, path);
    return { own: exported.checks, sources: modules.files() };
  } catch (cause) {
    throw cause instanceof GraderError ? cause : brokenChecks(path, cause);
  }
}

/** What the lesson's own checks wait for, so that a program which refuses everything earns nothing here either. */
function firstHurdle({ checks }: Lesson): CheckSpec["after"] {
  return checks.find(({ after }) => after?.length)?.after ?? checks.slice(0, 1).map(({ id }) => id);
}

const asStep = (request: Json): string => (typeof request === "string" ? request : JSON.stringify(request));

function scenarioOf(fixture: Json, wrong: (reason: string) => Error): Scenario {
  if (!isJsonObject(fixture) || !("steps" in fixture)) return { steps: [asStep(fixture)] };
  const { steps, setup, ...others } = fixture;
  const [other] = Object.keys(others);
  if (other !== undefined) throw wrong(noSuch("field", other, ["steps", "setup"]));
  if (!Array.isArray(steps) || steps.length === 0) throw wrong("steps is a list of one or more requests.");
  if (setup !== undefined && !isJsonObject(setup)) throw wrong("setup is an object.");
  return { steps: steps.map(asStep), setup: setup as JsonObject | undefined };
}

/** The lesson knows what is right for any scenario, so a fixture states no expected result. */
function replaying(scenarios: readonly Scenario[], rubric: Rubric): Check {
  return async (grading) => {
    for (const [index, scenario] of scenarios.entries()) {
      const replayed = await rubric.replay?.(grading, scenario);
      if (!replayed?.finding) continue;
      const { answers, finding, ...shown } = replayed;
      return verdict(index + 1, {
        ...finding,
        example: finding.example ?? { ...scenario, ...shown, answer: answers.at(-1) },
      });
    }
    return verdict(scenarios.length);
  };
}

/** A fault in an instructor's check is never the student's. */
function blaming(place: string, check: Check): Check {
  return async (grading) => {
    try {
      return asVerdict(await check(grading));
    } catch (cause) {
      throw cause instanceof GraderError ? cause : brokenChecks(place, cause);
    }
  };
}
