// What the model is told to do. A script is JSON, so that a counterexample can carry it as its `setup`.
import type { ToolDefinition } from "../../schemas/tools.generated.ts";

/** A program may let the model call tools this many times in a row. Frameworks stop at 10 to 40 by default. */
export const MOST_ROUNDS = 50;

export type ScriptedCall = {
  name: string;
  arguments: string;
  /** What the tool is to return, where the lesson chooses that. */
  returns?: string;
  /** The message of an exception that the tool is to raise. */
  throws?: string;
  /** The tool's output has several pages of other text in front. */
  isLong?: boolean;
};

/** One message with tool calls. The model may say something beside them. */
export type Round = { calls: ScriptedCall[]; saying?: string };

/**
 * What follows the rounds: an answer, which unless it `isWhole` begins with what the tools found; an HTTP error; or the
 * rounds again.
 */
export type Finale = { answer: string; isWhole?: boolean } | { status: number } | "repeat";

export type Script = { rounds: Round[]; finale: Finale };

/** What the model knows of a lesson. */
export interface Role {
  readonly tools: readonly ToolDefinition[];
  /** For a request that forces a call where the script has none. */
  readonly spareCall: ScriptedCall;
  /** For a question that has no script: a demo's, or one that a student typed. */
  improvise(question: string): Script;
  /** A sentence of the answer, about one result. */
  tell(call: ScriptedCall, result: string): string;
}
