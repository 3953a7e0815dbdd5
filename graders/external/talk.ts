import type { Readable } from "node:stream";
import { isJsonObject, type JsonObject } from "../base/json.ts";
import { parseMessage } from "../runtime/process/allowance.ts";
import type { StudentProcess } from "../runtime/process/launch.ts";
import { onLines } from "../runtime/process/lines.ts";
import type { Answer, Outcome } from "../runtime/program.ts";

/** One protocol, spoken with one process. The runner keeps the time, so a promise here may stay open for ever. */
export interface Talk {
  /** Settles once the program is ready for requests, with its complaint if it refuses to be. */
  greet(): Promise<{ readonly refusal?: string }>;
  ask(raw: string): Promise<Outcome>;
}

export type Protocol<T extends Talk> = (process: StudentProcess) => T;

/** Nothing is seen of such a program but what it says. */
export const answerOf = (outcome: Outcome): Answer => ({ outcome, toolCalls: [], backgroundCalls: [], marked: false });

const LONGEST_MESSAGE = 2 ** 20;

/** Gives the JSON object that each line ends in. All else is stray output. */
export function onObjects(output: Readable, take: (message: JsonObject) => void): void {
  onLines(output, (line) => {
    const start = line.indexOf("{");
    const message = start < 0 || line.length > LONGEST_MESSAGE ? undefined : objectIn(line.slice(start));
    if (message) take(message);
  });
}

export function objectIn(source: string): JsonObject | undefined {
  const value = parseMessage(source);
  return isJsonObject(value) ? value : undefined;
}
