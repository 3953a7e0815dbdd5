// What a right program holds after each step. It says what is due, and never sees an answer.
import type { JsonObject } from "toolgrade/kit";
import { type Invalidity, read } from "./arguments.ts";
import { labelOf, type Signature } from "./signature.ts";
import { type Call, type Case, type Step, toolsetOf } from "./steps.ts";

/** By name. */
export type Tools = ReadonlyMap<string, Signature | "hosted">;

export type DueResult =
  | { readonly kind: "refusal"; readonly why: Invalidity | "unknown-tool" | "hosted-tool" }
  /** The function runs once. It has no value if it fails. */
  | {
      readonly kind: "run";
      readonly signature: Signature;
      readonly received: JsonObject;
      readonly success?: JsonObject;
    }
  | { readonly kind: "open"; readonly signature: Signature }
  | { readonly kind: "unjudged" };

export type Turn =
  | { readonly kind: "said"; readonly text: string }
  | { readonly kind: "calls"; readonly calls: readonly Call[]; readonly results: readonly DueResult[] };

export type Due =
  | { readonly kind: "no-error" }
  | { readonly kind: "added" | "refused" }
  | { readonly kind: "definitions"; readonly tools: Tools }
  | { readonly kind: "result"; readonly result: DueResult; readonly tools: Tools }
  | {
      readonly kind: "progress";
      /** Whether slow calls of this run are still waiting, and of any other. */
      readonly waits: boolean;
      readonly othersWait: boolean;
      /** Once it is over, all of the run's results. */
      readonly results: readonly DueResult[];
    }
  | { readonly kind: "history"; readonly turns: readonly Turn[]; readonly elsewhere: readonly Turn[] };

interface Thread {
  readonly on: string;
  readonly turns: Turn[];
  /** The keys of the slow calls that its run waits for. */
  readonly waiting: Set<string>;
}

function dueResult(tools: Tools, name: string, raw: string): DueResult {
  const signature = tools.get(name);
  if (typeof signature !== "object") return { kind: "refusal", why: signature ? "hosted-tool" : "unknown-tool" };
  const reading = read(signature, raw);
  if (reading.kind === "invalid") return { kind: "refusal", why: reading.why };
  if (reading.kind !== "valid") return { kind: reading.kind, signature };
  const { received } = reading;
  const { body } = signature;
  const fails = "throws" in body || slowKey({ kind: "run", signature, received })?.endsWith("!");
  const value = "returns" in body ? body.returns : `found ${received.key}`;
  return { kind: "run", signature, received, success: fails ? undefined : { ok: true, value } };
}

export function slowKey(result: DueResult): string | undefined {
  if (result.kind !== "run" || !("looksUp" in result.signature.body)) return undefined;
  return result.signature.body.looksUp === "slowly" ? String(result.received.key) : undefined;
}

/** One for each step, up to the first that the assignment rules out, such as a second run on a busy thread. */
export function dueAfterEach({ functions, steps }: Case): Due[] {
  const toolsets = new Map<string, Tools>();
  const threads = new Map<string, Thread>();
  const keysUsed = new Set<string>();

  function progress(thread: Thread): Due {
    const run = thread.turns.at(-1);
    const othersWait = [...threads.values()].some((each) => each !== thread && each.waiting.size > 0);
    return {
      kind: "progress",
      waits: thread.waiting.size > 0,
      othersWait,
      results: run?.kind === "calls" ? run.results : [],
    };
  }

  function take(step: Step): Due | undefined {
    if (step.op === "finish") {
      const thread = [...threads.values()].find(({ waiting }) => waiting.delete(step.key));
      return thread && progress(thread);
    }
    const tools: Tools = toolsets.get(toolsetOf(step.on)) ?? new Map();
    if (step.op === "definitions") return { kind: "definitions", tools };
    if (step.op === "dispatch") {
      const result = dueResult(tools, step.name, step.arguments);
      return slowKey(result) === undefined ? { kind: "result", result, tools } : undefined;
    }
    if (step.op === "add" || step.op === "add_hosted") {
      const signature = step.op === "add" ? functions.find((each) => labelOf(each) === step.label) : undefined;
      const name = step.op === "add" ? signature?.name : step.type;
      if (name === undefined) return undefined;
      if (tools.has(name)) return { kind: "refused" };
      toolsets.set(step.on, new Map(tools).set(name, signature ?? "hosted"));
      return { kind: "added" };
    }
    if (step.op === "create") {
      if (threads.has(step.thread)) return undefined;
      threads.set(step.thread, { on: step.on, turns: [], waiting: new Set() });
      return { kind: "no-error" };
    }
    const thread = threads.get(step.thread);
    if (thread?.on !== step.on || thread.waiting.size > 0) return undefined;
    if (step.op === "say") {
      thread.turns.push({ kind: "said", text: step.text });
      return { kind: "no-error" };
    }
    if (step.op !== "run") {
      const elsewhere = [...threads.values()].flatMap((each) => (each === thread ? [] : each.turns));
      return { kind: "history", turns: [...thread.turns], elsewhere };
    }
    const results = step.calls.map((call) => dueResult(tools, call.name, call.arguments));
    for (const key of results.flatMap((result) => slowKey(result) ?? [])) {
      if (keysUsed.has(key)) return undefined;
      keysUsed.add(key);
      thread.waiting.add(key);
    }
    if (new Set(step.calls.map(({ id }) => id)).size < step.calls.length) return undefined;
    thread.turns.push({ kind: "calls", calls: step.calls, results });
    return progress(thread);
  }

  const dues: Due[] = [];
  for (const step of steps) {
    const due = take(step);
    if (!due) break;
    dues.push(due);
  }
  return dues;
}
