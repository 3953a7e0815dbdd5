// A lesson with its gaps filled: all that the cases, the model and the judge know of it.
import { isJsonObject, parseJson } from "../../base/json.ts";
import { shorten } from "../../base/visible.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { spaceOf } from "../dispatcher/rubric.ts";
import type { Role, Script, ScriptedCall } from "../model/script.ts";
import { isValid, oddCalls, plainCalls } from "./calls.ts";
import { readConversations, type Written } from "./conversations.ts";
import type { LoopCall, LoopLesson } from "./lesson.ts";

export const scripted = ({ name, arguments: given }: LoopCall): ScriptedCall => ({
  name,
  arguments: JSON.stringify(given),
});

const LONGEST_TOLD = 200;

export class Stage implements Role {
  readonly lesson: LoopLesson;
  readonly tools: readonly ToolDefinition[];
  readonly space: RequestSpace;
  readonly calls: readonly LoopCall[];
  readonly oddCalls: readonly LoopCall[];
  readonly conversations: readonly Written[];
  readonly spareCall: ScriptedCall;

  constructor(lesson: LoopLesson) {
    const { tools, conversations } = lesson;
    this.lesson = lesson;
    this.tools = tools;
    this.space = spaceOf(tools, "tools.json");
    this.calls = lesson.calls ?? plainCalls(this.space, tools);
    this.oddCalls = lesson.oddCalls ?? oddCalls(this.space, tools);
    this.conversations = conversations === undefined ? [] : readConversations(conversations, this.space);
    this.spareCall = scripted(this.calls[0] as LoopCall);
  }

  toolNamed(name: string): ToolDefinition | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  functionOf(name: string): string {
    return this.lesson.functions?.get(name) ?? name;
  }

  /** Undefined unless the call names a tool and fits its schema. */
  valid({ name, arguments: written }: ScriptedCall): LoopCall | undefined {
    const given = parseJson(written);
    return isJsonObject(given) && isValid(this.space, { name, arguments: given })
      ? { name, arguments: given }
      : undefined;
  }

  question(calls: readonly LoopCall[]): string {
    const names = [...new Set(calls.map(({ name }) => name))].join(" and ");
    return this.lesson.question?.(calls) ?? `Please help me${names && `, with ${names}`}.`;
  }

  improvise(question: string): Script {
    const known = this.conversations.find((each) => question.includes(each.question.trim()));
    if (known) return known.script;
    const [, name = "", written = ""] = /^\s*([\w-]+)\s*(\{.*?)\s*$/s.exec(question) ?? [];
    const calls = name
      ? [{ name, arguments: written }]
      : (this.lesson.improvise?.(question) ?? this.#named(question)).map(scripted);
    if (calls.length > 0) return { rounds: [{ calls }], finale: { answer: "Anything else?" } };
    const example = this.conversations[0]?.question ?? this.question(this.calls.slice(0, 1));
    return { rounds: [], finale: { answer: `I am a scripted model, and understand little. Try: ${example}` } };
  }

  tell(call: ScriptedCall, result: string): string {
    return this.lesson.tell?.(this.valid(call), result) ?? `${call.name} gave me: ${shorten(result, LONGEST_TOLD)}`;
  }

  /** The tools that a question names, or else the one that shares the most words with it. */
  #named(question: string): LoopCall[] {
    const wordsOf = (given: string): string[] => given.toLowerCase().match(/\p{Script=Han}|[a-z]{4,}/gu) ?? [];
    const asked = wordsOf(question);
    const shared = ({ name, description = "" }: ToolDefinition): number =>
      wordsOf(`${name} ${name} ${description}`).filter((word) =>
        asked.some((each) => each.startsWith(word) || word.startsWith(each)),
      ).length;
    const named = this.tools.filter(({ name }) => question.includes(name));
    const likeliest = this.tools
      .filter(shared)
      .toSorted((one, other) => shared(other) - shared(one))
      .slice(0, 1);
    return (named.length > 0 ? named : likeliest).flatMap(
      (tool) => this.calls.find(({ name }) => name === tool.name) ?? [],
    );
  }
}
