import { writeCall } from "../../inputs/call.ts";
import { type Check, type Grading, type Rubric, type Scenario, verdict } from "../check.ts";
import { spaceOf } from "../dispatcher/rubric.ts";
import { findingIn } from "../engine/engine.ts";
import type { Flaw } from "../engine/exercise.ts";
import { readFixtures, unverifiedTools } from "../examples/fixtures.ts";
import { callIn } from "./calls.ts";
import { FIRST_STEP, NOTHING_REFUSED, NOTHING_WORKS } from "./findings.ts";
import { type McpLesson, MCP_RULES as RULES } from "./lesson.ts";
import { isBlank } from "./reply.ts";
import { Stage } from "./stage.ts";
import { LIST, type Seen } from "./visit.ts";

const ERRORS_IN_A_ROW = 30;
const MOST_AT_ONCE = 12;

/** The whole rubric for an MCP server over any tools. The manifest has `serves`, and each check's `after` and `needs`. */
export function mcpRubric(lesson: McpLesson): Rubric {
  const { tools, known, vocabulary } = lesson;
  const space = spaceOf(tools, "tools.json", vocabulary);
  const fixtures = readFixtures(lesson.fixtures, space);
  const stage = new Stage(lesson, space, fixtures);
  const { engine, calls } = stage;
  const isValid = (raw: string): boolean => space.classify(raw).verdict === "valid";
  const carried = fixtures.requests.filter(callIn);

  const stories = fixtures.stories.map(({ steps }, example) => ({ steps: steps.map(writeCall), setup: { example } }));
  const examples: Scenario[] = [...carried.filter(isValid).map((raw) => ({ steps: [raw] })), ...stories];

  /** A tool with a time limit of its own gets no generated call, whose arguments could make it take for ever. */
  const quick = (grading: Grading, all: readonly string[]): string[] =>
    all.filter((raw) => stage.watches(grading, raw) || !grading.slowTools.includes(callIn(raw)?.name ?? ""));
  const telling = (grading: Grading): string[] =>
    quick(grading, [...new Set([...carried.filter(isValid), ...stage.telling.map(writeCall)])]);

  /** A tool that the lesson lacks may be one of the server's extra ones. */
  const wrongCalls = (): string[] =>
    [...new Set([...carried.filter((raw) => !isValid(raw)), ...calls.invalid])].filter(
      (raw) => !fixtures.extraTools || carried.includes(raw) || tools.some(({ name }) => name === callIn(raw)?.name),
    );
  const invalid = (): Scenario[] => [{ steps: wrongCalls() }];

  const under = (grading: Grading, setups: readonly Scenario["setup"][] = []): Scenario[] =>
    grading.hasSeams ? setups.flatMap((setup) => telling(grading).map((raw) => ({ steps: [raw], setup }))) : [];

  async function valid(grading: Grading): Promise<Scenario[]> {
    const steps = wrongCalls();
    const refused = await stage.seenIn(grading, { steps });
    const errors = steps.filter((_, index) => refused[index]?.reply).slice(0, ERRORS_IN_A_ROW);
    const plain = telling(grading);
    const all = [...plain, ...plain, ...quick(grading, calls.valid), ...errors, ...plain];
    const setups = grading.hasSeams ? (known?.setups.valid ?? []) : [];
    return [{ steps: all }, ...setups.map((setup) => ({ steps: plain, setup }))];
  }

  /** Twice: a fallback may only step in on a second failure, and the server must outlive the first. */
  const failing = (grading: Grading): Scenario[] => {
    const steps = telling(grading).filter((raw) => stage.watches(grading, raw));
    return steps.length === 0 ? [] : [{ steps: [...steps, ...steps], setup: { toolThrows: true } }];
  };

  /** Each call works, and then fails. The tools' own bodies run, which only a lesson that knows its answers allows. */
  const failingLater = (grading: Grading): Scenario[] =>
    (known ? failing(grading) : []).map(({ steps }) => ({ steps: steps.toSorted(), setup: { toolThrows: "later" } }));

  const honest = (grading: Grading): Scenario[] => [
    ...examples,
    ...(known ? under(grading, known.setups.honesty) : [{ steps: telling(grading), setup: { standIn: "secret" } }]),
  ];

  function together(grading: Grading): Scenario[] {
    const some = telling(grading).slice(0, MOST_AT_ONCE);
    const all = [...some, ...wrongCalls().slice(0, 1), ...some.toReversed(), ...some];
    return all.length === 0 ? [] : [{ steps: [`[${all.join(",")}]`] }];
  }

  /** Why the examples' successes show nothing, if they don't. */
  async function whyMeaningless(grading: Grading): Promise<Flaw | undefined> {
    const seen = (await engine.playAll(grading, examples)).flatMap(({ observations }): readonly Seen[] => observations);
    const offers = ({ reply, answer }: Seen): boolean =>
      reply?.kind === "success" && (!isBlank(reply) || (answer?.toolCalls.length ?? 0) > 0);
    if (!seen.some(offers)) return NOTHING_WORKS;
    if (seen.some(({ answer }) => answer?.toolCalls.length)) return undefined;
    const steps = wrongCalls();
    const replies = await stage.seenIn(grading, { steps });
    const ofTools = replies.filter((_, at) => tools.some(({ name }) => name === callIn(steps[at] ?? "")?.name));
    const takesAll =
      ofTools.length > 0 && ofTools.every(({ flaws }) => flaws.some((each) => each?.rule === RULES.invalid));
    return takesAll ? NOTHING_REFUSED : undefined;
  }

  const exampleRequests: Check = async (grading) => {
    const result = await engine.check({ cases: examples, rules: [RULES.answer] })(grading);
    const isProven = result.status === "pass" && (known || stories.length > 0);
    const meaningless = isProven ? undefined : await whyMeaningless(grading);
    if (result.status !== "pass") return { ...result, unblocks: !meaningless };
    return verdict(result.cases, meaningless && findingIn(meaningless, grading));
  };

  const list: Scenario[] = [{ steps: [LIST] }];
  return {
    defaults: stage.defaults,
    files: fixtures.files,
    extraTools: fixtures.extraTools,
    unverified: known ? [] : unverifiedTools(tools, fixtures),
    checks: {
      "example-requests": exampleRequests,
      "valid-requests": engine.check({ cases: valid, alsoIn: [failingLater], rules: [RULES.answer], enough: 0.5 }),
      "no-fabricated-success": engine.check({
        cases: honest,
        alsoIn: [failing, failingLater, valid],
        rules: [RULES.honesty],
        enough: 0,
      }),
      "tool-list": engine.check({ cases: list, rules: [RULES.list] }),
      "invalid-requests": engine.check({ cases: invalid, rules: [RULES.invalid] }),
      "error-results": engine.check({
        cases: failing,
        alsoIn: [invalid, examples, valid],
        rules: [RULES.errorForm],
        enough: 0.25,
      }),
      "overlapping-calls": engine.check({ cases: together, rules: [RULES.overlap] }),
      "clean-output": engine.check({
        cases: examples,
        alsoIn: [list, invalid, failing, valid],
        rules: [RULES.output],
        enough: 0,
      }),
    },
    prepare: () => void calls.valid,
    firstStep: FIRST_STEP,
    replay: engine.replay,
  };
}
