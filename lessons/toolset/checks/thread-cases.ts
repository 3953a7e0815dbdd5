// The cases for `Threads`: conversations, and the ways to interleave them.
import { type Grading, randomIntegers } from "toolgrade/kit";
import { inLanguage, type Signature } from "./signature.ts";
import { plain } from "./signatures.ts";
import { add, addHosted, type Case, dispatch, type Step } from "./steps.ts";
import { failingTools, LONG, passes } from "./toolset-cases.ts";

const KEY = [{ name: "key", type: "string" } as const];
const LOOKUP = plain("lookup", KEY, { looksUp: "at once" });
const SLOW = plain("slow_lookup", KEY, { looksUp: "slowly" });
const INTERLEAVINGS = 8;
const MOVES = 12;
/** The assignment promises it, so that a pool of this size is enough. */
const MOST_WAITING = 4;

type Request = readonly [name: string, raw: string];

/** Threads from X on belong to a second `Threads`. */
const on = (thread: string) => ({ on: thread < "X" ? "threads" : "threads2", thread });
const create = (thread: string): Step => ({ op: "create", ...on(thread) });
const history = (thread: string): Step => ({ op: "history", ...on(thread) });
const say = (thread: string, text = `I am ${thread}.`): Step => ({ op: "say", ...on(thread), text });
const finish = (key: string): Step => ({ op: "finish", key });
const quick = (key: string): Request => [LOOKUP.name, JSON.stringify({ key })];
const slow = (key: string): Request => [SLOW.name, JSON.stringify({ key })];

/** Every run numbers its calls from 1, as some models do. */
const run = (thread: string, ...requests: Request[]): Step => runFrom(1, thread, requests);

function runFrom(first: number, thread: string, requests: Request[]): Step {
  const calls = requests.map(([name, raw], index) => ({ id: `call_${first + index}`, name, arguments: raw }));
  return { op: "run", ...on(thread), calls };
}

/** Adds the functions, creates each thread just before its first step, and reads every history at the end. */
function conversation(functions: Signature[], ...steps: Step[]): Case {
  const threads = new Set<string>();
  const created = steps.flatMap((step) => {
    if (!("thread" in step) || threads.has(step.thread)) return [step];
    threads.add(step.thread);
    return step.op === "create" ? [step] : [create(step.thread), step];
  });
  const adding = functions.map((each) => add(each));
  return { functions, steps: [...adding, ...created, ...[...threads].map(history)] };
}

const many = (length: number): string[] => Array.from({ length }, (_, index) => `item ${index + 1}.`);

const ONE_CALL = conversation([LOOKUP], run("A", quick("a1")));

export async function threadHistory(grading: Grading): Promise<Case[]> {
  const [failing] = failingTools(grading.language);
  // A rejection is only asked of `run` once `dispatch` is known to give it.
  const amid = async (id: string, request: Request, ...first: Step[]): Promise<Case[]> => {
    const steps = [...first, run("A", quick("a1"), request, quick("a2"))];
    return (await passes(grading, id)) ? [conversation([LOOKUP, failing], ...steps)] : [];
  };
  const [same, other] = [quick("a1"), quick("上海")];
  return [
    conversation([], say("A")),
    conversation(
      [],
      create("A"),
      history("A"),
      say("A"),
      history("A"),
      say("A", " Again, 你好 "),
      say("A"),
      say("A"),
      say("A", ""),
    ),
    ONE_CALL,
    conversation([LOOKUP], run("A", same, other, quick("a3"))),
    conversation([LOOKUP], say("A"), run("A", same), history("A"), say("A", "And now?"), run("A", other, same, same)),
    { functions: [LOOKUP], steps: [create("A"), add(LOOKUP), run("A", same), history("A")] },
    conversation([LOOKUP], say("A", LONG), run("A", quick(LONG)), run("A", ...many(12).map(quick))),
    conversation([], ...many(120).map((each) => say("A", each))),
    ...(await amid("invalid-calls", ["send_email", "{}"])),
    ...(await amid("invalid-calls", [LOOKUP.name, '{"key":'])),
    ...(await amid("tool-failures", [failing.name, '{"person":"Ada"}'])),
    ...(await amid("hosted-tool", ["code_interpreter", "{}"], addHosted("code_interpreter"))),
  ];
}

/** A number picks a thread and what it does: how many calls it makes (none: it speaks), or which of them it finishes. */
function interleavings(mostCalls: number, isSlow: boolean, reusesIds = true): Case[] {
  const numbers = randomIntegers(1, INTERLEAVINGS * MOVES, 0, 17);
  return Array.from({ length: INTERLEAVINGS }, () => {
    const moves = numbers
      .splice(0, MOVES)
      .map((each) => ({ thread: "ABC".charAt(each % 3), choice: Math.floor(each / 3) }));
    const waiting = new Map<string, string[]>();
    const steps = moves.map(({ thread, choice }, move) => {
      const own = waiting.get(thread) ?? [];
      if (own.length > 0) return finish(own.splice(choice % own.length, 1)[0] as string);
      const room = MOST_WAITING - [...waiting.values()].flat().length;
      const length = Math.min(choice % (mostCalls + 1), room);
      const keys = Array.from({ length }, (_, call) => `${thread.toLowerCase()}${move + 1}${"xyz"[call]}`);
      if (isSlow) waiting.set(thread, keys);
      return length === 0
        ? say(thread, `${thread} says ${move + 1}.`)
        : runFrom(reusesIds ? 1 : move * mostCalls + 1, thread, keys.map(isSlow ? slow : quick));
    });
    return conversation([isSlow ? SLOW : LOOKUP], ...steps, ...[...waiting.values()].flat().map(finish));
  });
}

export async function noLeaks(grading: Grading): Promise<Case[]> {
  const canRun = await passes(grading, "thread-history");
  const crowd = [..."ABCDEFGHIJKL"];
  const running = [
    conversation([LOOKUP], create("A"), create("B"), run("A", quick("a1"))),
    conversation([LOOKUP], run("A", quick("a1")), run("B", quick("b1")), run("A", quick("a2"))),
    conversation([LOOKUP], run("A", quick("a1")), run("B", quick("a1")), run("X", quick("x1"))),
  ];
  return [
    conversation([], say("A"), create("B")),
    conversation([], create("A"), create("B"), say("A"), say("B"), history("A"), say("A", "Still A.")),
    conversation([], say("A"), say("X")),
    conversation([], ...crowd.map((thread) => say(thread))),
    ...(canRun ? running : []),
    ...interleavings(canRun ? 3 : 0, false),
  ];
}

export async function overlappingCalls(grading: Grading): Promise<Case[]> {
  const overlap = (...steps: Step[]): Case => conversation([SLOW, LOOKUP], ...steps);
  const [a1, a2, a3, b1, b2] = [slow("a1"), slow("a2"), slow("a3"), slow("b1"), slow("b2")];
  const finishing = (...keys: string[]): Step[] => keys.map(finish);
  const later = { ...LOOKUP, async: true } as const;
  const awaited = inLanguage(grading.language, {
    python: [],
    javascript: [conversation([later], dispatch(later.name, '{"key":"a1"}'))],
  });
  const several = [
    overlap(run("A", a1, a2), ...finishing("a2", "a1")),
    overlap(run("A", a1, a2, a3), ...finishing("a3", "a2", "a1")),
    overlap(run("A", a1, a2, a3), ...finishing("a2", "a3", "a1")),
    overlap(run("A", a1, quick("a2")), finish("a1")),
    overlap(run("A", a1, a2), run("B", b1, b2), ...finishing("b2", "a1", "b1", "a2")),
    overlap(
      run("A", a1),
      run("B", b1),
      run("C", slow("c1")),
      run("D", slow("d1")),
      ...finishing("d1", "c1", "b1", "a1"),
    ),
  ];
  const failing = overlap(run("A", slow("a1!")), run("B", b1), ...finishing("a1!", "b1"));
  const keepsHistory = await passes(grading, "thread-history");
  const answersFailures = keepsHistory && (await passes(grading, "tool-failures"));
  return [
    ONE_CALL,
    ...awaited,
    overlap(run("A", a1), finish("a1")),
    overlap(run("A", a1), say("B"), history("B"), finish("a1")),
    overlap(run("A", a1), run("B", quick("b1")), history("B"), finish("a1")),
    overlap(run("A", a1), run("B", b1), finish("b1"), history("B"), finish("a1")),
    overlap(run("A", a1), run("B", b1), finish("a1"), history("A"), finish("b1")),
    ...several,
    ...(answersFailures ? [failing] : []),
    ...interleavings(3, true, keepsHistory),
  ];
}
