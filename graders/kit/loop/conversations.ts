// An instructor's own conversations, from conversations.json.
import * as v from "valibot";
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { fieldError } from "../../base/json-file.ts";
import { writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { Script, ScriptedCall } from "../model/script.ts";
import { isValid } from "./calls.ts";

export const CONVERSATIONS_FILE = "conversations.json";
/** The assignment asks a program to allow one request more than this. */
export const ROUNDS_DUE = 4;

export interface Written {
  readonly question: string;
  readonly script: Script;
}

const words = v.pipe(v.string(), v.regex(/\S/, "it must not be empty."));
const call = v.strictObject({
  name: v.string(),
  arguments: v.optional(v.custom<JsonObject>(isJsonObject, "it must be an object."), {}),
  result: v.optional(v.custom<Json>(() => true)),
  error: v.optional(words),
});
const round = v.pipe(v.array(call), v.minLength(1, "a round needs a call."));
const file = v.strictObject({
  $schema: v.optional(v.string()),
  formatVersion: v.literal(1),
  conversations: v.array(
    v.strictObject({
      question: words,
      rounds: v.optional(
        v.pipe(v.array(round), v.maxLength(ROUNDS_DUE, `a program need not allow more than ${ROUNDS_DUE} rounds.`)),
        [],
      ),
      answer: words,
    }),
  ),
});

export function readConversations(data: unknown, space: RequestSpace): Written[] {
  const { output, issues } = v.safeParse(file, data, { abortEarly: true });
  if (issues)
    throw fieldError(
      CONVERSATIONS_FILE,
      `/${issues[0].path?.map(({ key }) => key).join("/") ?? ""}`,
      issues[0].message,
    );
  return (output as v.InferOutput<typeof file>).conversations.map(({ question, rounds, answer }, index) => {
    const outcomes = new Map<string, string>();
    const scripted = ({ result, error, ...made }: v.InferOutput<typeof call>, pointer: string): ScriptedCall => {
      const refuse = (reason: string) => fieldError(CONVERSATIONS_FILE, pointer, reason);
      if (!isValid(space, made)) throw refuse(`tools.json has no tool "${made.name}" that takes these arguments.`);
      if (result !== undefined && error !== undefined) throw refuse("a call has a result or an error, not both.");
      const outcome = JSON.stringify({ result, error });
      if ((outcomes.get(writeCall(made)) ?? outcome) !== outcome)
        throw refuse("within one conversation, the same call must have the same result.");
      outcomes.set(writeCall(made), outcome);
      return {
        name: made.name,
        arguments: JSON.stringify(made.arguments),
        ...(result !== undefined && { returns: typeof result === "string" ? result : JSON.stringify(result) }),
        ...(error !== undefined && { throws: error }),
      };
    };
    const played = rounds.map((calls, at) => ({
      calls: calls.map((each, position) => scripted(each, `/conversations/${index}/rounds/${at}/${position}`)),
    }));
    return { question, script: { rounds: played, finale: { answer, isWhole: true } } };
  });
}
