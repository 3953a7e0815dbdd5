// What a lesson tells the loop's rubric. Only `tools` is needed.
import type { Json, JsonObject } from "../../base/json.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import type { Grading } from "../check.ts";

export interface LoopCall {
  readonly name: string;
  readonly arguments: JsonObject;
}

/** What a stand-in returns for one call, and the part of it that must reach the model. */
export interface Output {
  readonly value: Json;
  readonly mark: string;
}

export interface LoopLesson {
  readonly tools: readonly ToolDefinition[];
  /** The function that stands for a tool, where it is not called what the tool is. */
  readonly functions?: ReadonlyMap<string, string>;
  /** The lesson's conversations.json. */
  readonly conversations?: unknown;
  /** Valid calls: at least one of each tool, and best four in all. By default they are made from the schemas. */
  readonly calls?: readonly LoopCall[];
  /** Valid calls whose values are easily spoilt on the way. */
  readonly oddCalls?: readonly LoopCall[];
  /** Makes the stand-ins' outputs. No two `serial`s may share a mark. By default an output is text with a reference. */
  outputs?(grading: Grading): Promise<(call: LoopCall, serial: number) => Output>;
  /** Whether an error holds something that the model would take for a tool's output. */
  inventsOutput?(error: string): boolean;
  /** A question that leads to these calls. */
  question?(calls: readonly LoopCall[]): string;
  /** What the model calls for a question that a student made up. */
  improvise?(question: string): readonly LoopCall[];
  /** A sentence of the model's answer, about one result. `call` is undefined where it was not valid. */
  tell?(call: LoopCall | undefined, result: string): string;
  /** The tools are harmless, so one may be entered with bad arguments, to refuse them itself. Repairing them is still wrong. */
  readonly checksInTool?: boolean;
}
