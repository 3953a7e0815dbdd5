// The tools' outputs are the grader's own, so a program can only learn one by running the tool.
import { sha256 } from "../../base/digest.ts";
import { isJsonObject, type Json, parseJson } from "../../base/json.ts";
import { leavesOf, nearest } from "../../runtime/nearest.ts";
import type { FixedStub, Stub } from "../../runtime/observations.ts";
import type { Grading } from "../check.ts";
import type { Script, ScriptedCall } from "../model/script.ts";
import type { LoopCall, Output } from "./lesson.ts";
import { type Stage, scripted } from "./stage.ts";

/** What a tool does for the calls that are nearest to these arguments. Without a stub, its own body runs. */
export interface StandIn {
  readonly tool: string;
  readonly arguments: Json;
  readonly stub?: FixedStub;
  readonly mark?: string;
}

export async function standInsFor(stage: Stage, grading: Grading, { rounds }: Script): Promise<StandIn[]> {
  const { outputs = references, checksInTool } = stage.lesson;
  const outputOf = await grading.once(outputs);
  const played = rounds.flatMap(({ calls }) => calls);
  // A bad call that is repaired, and a tool that gets no arguments, must show too.
  const all = [...played, ...stage.calls.map(scripted), ...stage.tools.map(({ name }) => ({ name, arguments: "{}" }))];
  const byCall = new Map<string, StandIn>();
  for (const call of all as ScriptedCall[]) {
    const given = parseJson(call.arguments);
    const key = JSON.stringify([call.name, given]);
    if (!isJsonObject(given) || !stage.toolNamed(call.name) || byCall.has(key)) continue;
    const { value, mark } =
      call.returns === undefined
        ? outputOf({ name: call.name, arguments: given }, byCall.size)
        : { value: call.returns, mark: call.returns };
    const returns = call.isLong ? lengthened(value) : value;
    const does = call.throws === undefined ? { stub: { returns }, mark } : { stub: { throws: call.throws } };
    byCall.set(key, { tool: call.name, arguments: given, ...((!checksInTool || stage.valid(call)) && does) });
  }
  // The first wins a tie, and a call shares as much with its own arguments as with any that include them.
  return [...byCall.values()].sort((one, other) => leavesOf(one.arguments).length - leavesOf(other.arguments).length);
}

/** In the same shape, since the program's loop may rely on that. */
function lengthened(value: Json): Json {
  const remarks = "There is more to say, and all of it counts. ".repeat(250);
  if (typeof value !== "string") return isJsonObject(value) ? { remarks, ...value } : value;
  const parsed = parseJson(value);
  return parsed === undefined ? remarks + value : JSON.stringify(lengthened(parsed));
}

export function stubsOf(stage: Stage, standIns: readonly StandIn[]): Record<string, Stub> {
  const stubs = stage.tools.map(({ name }) => {
    const byNearest = standIns.flatMap(({ tool, arguments: given, stub }) =>
      tool === name ? [{ arguments: given, stub }] : [],
    );
    return [stage.functionOf(name), { byNearest }];
  });
  return Object.fromEntries(stubs);
}

export function standInFor(standIns: readonly StandIn[], name: string, given: Json): StandIn | undefined {
  return nearest(
    standIns.filter(({ tool }) => tool === name),
    given,
  );
}

async function references({ seed }: Grading): Promise<(call: LoopCall, serial: number) => Output> {
  return (_, serial) => {
    const digits = Number.parseInt(sha256(`${seed} ${serial}`).slice(0, 8), 16);
    const value = JSON.stringify({ status: "done", reference: `R${String(digits).padStart(10, "0")}` });
    return { value, mark: value };
  };
}

/** However often a text was written as JSON or wrapped in it, its letters and digits stay. */
export function holds(result: string, mark: string): boolean {
  const bare = (written: string): string =>
    written
      .replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      .replace(/\\+[nrtbf]/g, "")
      .replace(/[^\p{L}\p{N}:]/gu, "")
      .toLowerCase();
  return result.includes(mark) || bare(result).includes(bare(mark));
}
