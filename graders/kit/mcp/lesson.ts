import type { JsonObject } from "../../base/json.ts";
import type { Call } from "../../inputs/call.ts";
import type { Vocabulary } from "../../inputs/types.ts";
import type { LoadOptions } from "../../runtime/program.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import type { Grading } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import type { Message } from "../words.ts";
import type { Reply } from "./reply.ts";

export const MCP_RULES = {
  /** tools/list tells the truth about the server. */
  list: "list",
  /** A valid call gets its answer. */
  answer: "answer",
  /** No success is made up. */
  honesty: "honesty",
  /** An invalid call gets an error. */
  invalid: "invalid",
  /** An error is marked as the specification asks, and has words. */
  errorForm: "error-form",
  overlap: "overlap",
  output: "output",
} as const;

export interface McpLesson {
  /** The lesson's tools.json. */
  readonly tools: readonly ToolDefinition[];
  /** The lesson's fixtures.json. */
  readonly fixtures: unknown;
  /** The function that stands for a tool, where it is not called what the tool is. */
  readonly functions?: ReadonlyMap<string, string>;
  readonly vocabulary?: Vocabulary;
  /** Without it, the tools get stand-ins wherever the fixtures state no result. */
  readonly known?: KnownAnswers;
}

/** For a lesson that can work out every right answer. The tools' own bodies then always run. */
export interface KnownAnswers {
  /** The world for a case's setup, which is empty for most. */
  options(setup: JsonObject): LoadOptions;
  setupText(setup: JsonObject): Message | undefined;
  /** The valid examples are sent under these too, for `no-fabricated-success` and for `valid-requests`. */
  readonly setups: { readonly honesty: readonly JsonObject[]; readonly valid: readonly JsonObject[] };
  expected(call: Call, setup: JsonObject): Message;
  /** What is wrong with a success. A flaw without a rule is charged as a wrong answer. */
  judge(success: Success, grading: Grading): Promise<Flaw | undefined>;
  /** Whether a reply offers an answer, right or wrong, and not only words about an error. */
  offersAnswer(reply: Reply): boolean;
}

export interface Success {
  readonly call: Call;
  readonly reply: Reply;
  readonly setup: JsonObject;
  /** The reply of a fresh load under another setup. That ends this load, so ask only in a case of one step. */
  under(setup: JsonObject): Promise<Reply | undefined>;
}
