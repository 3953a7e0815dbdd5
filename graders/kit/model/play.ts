import { type Text, text } from "../../base/text.ts";
import { filledIn } from "./filling.ts";
import { type Call, fieldsOf, type Prompt, type Protocol } from "./protocol.ts";
import type { Refusal } from "./refusal.ts";
import { MOST_ROUNDS, type Role, type Round, type Script, type ScriptedCall } from "./script.ts";

/** For a program that takes one call at a time, each is a round, and it need not allow more rounds than this. */
const MOST_ONE_BY_ONE = 4;
const WITHOUT_TOOL = "I can't do that: this request gives me no tool for it.";
const WORN_OUT = "I have been asked too often, and I give up.";
const OUTAGES: Readonly<Record<number, Text>> = {
  400: text(
    "The request is longer than this model's context window.",
    "请求超出了模型的上下文长度。",
    "請求超出了模型的上下文長度。",
  ),
  401: text("The API key has been revoked.", "API 密钥已作废。", "API 金鑰已撤銷。"),
  429: text("Too many requests. Try again later.", "请求过多，请稍后再试。", "請求過多，請稍後再試。"),
};
const SERVER_ERROR = text(
  "The server had an error while it worked on the request.",
  "服务器处理请求时出错。",
  "伺服器處理請求時發生錯誤。",
);

/** A call as it went out, with the line of the script that it came from. */
export type MadeCall = Call & { readonly scripted: ScriptedCall };
type Said = { readonly text: string | undefined; readonly calls: readonly MadeCall[] };

/** `why` tells the script's own answer from what the model says when it can't follow the script. */
export type Move =
  | { readonly kind: "calls"; readonly message: Said }
  | { readonly kind: "words"; readonly message: Said; readonly why: "answer" | "no-tool" | "worn-out" }
  | { readonly kind: "refusal"; readonly refusal: Refusal };

/**
 * The model, for one question. Like a real one, it knows only what a request shows it: it goes on from the last of its
 * own calls there. So a request that is sent again gets the same reply.
 */
export class Play {
  readonly #question: string;
  readonly #script: Script;
  readonly #role: Role;
  readonly #newId: () => string;
  /** Each call that was made, with the rounds that were left after it. */
  readonly #made = new Map<string, { readonly call: MadeCall; readonly left: readonly Round[] }>();
  #spent = 0;

  constructor(question: string, script: Script, role: Role, newId: () => string) {
    this.#question = question;
    this.#script = script;
    this.#role = role;
    this.#newId = newId;
  }

  isAskedIn({ items }: Prompt): boolean {
    return items.some((item) => "text" in item && item.text.includes(this.#question.trim()));
  }

  isContinuedIn({ items }: Prompt): boolean {
    return items.some((item) => "id" in item && this.#made.has(item.id));
  }

  next(prompt: Prompt, protocol: Protocol): Move {
    const { rounds, finale } = this.#script;
    const made = prompt.items.flatMap((item) => (item.kind === "call" && this.#made.get(item.id)) || []);
    const left = made.at(-1)?.left ?? rounds;
    const [round, ...later] = left.length > 0 || finale !== "repeat" ? left : rounds;
    if (round && this.#mayCall(round.calls, prompt)) return this.#call(round, later, prompt, protocol);
    if (round || finale === "repeat") return words("no-tool", WITHOUT_TOOL);
    if ("status" in finale) return this.#unlessWornOut(outage(finale.status));
    const calls = [this.#role.spareCall];
    if (prompt.choice === "required" && this.#mayCall(calls, prompt))
      return this.#call({ calls }, [], prompt, protocol);
    return words("answer", [...(finale.isWhole ? [] : this.#findings(prompt)), finale.answer].join(" "));
  }

  /** It invents a name only where it has some tool to get wrong. */
  #mayCall(calls: readonly ScriptedCall[], { choice, tools }: Prompt): boolean {
    const isOffered = (name: string): boolean => tools.some((tool) => tool.name === name);
    const known = this.#role.tools.map(({ name }) => name);
    return (
      choice !== "none" && calls.every(({ name }) => (known.includes(name) ? isOffered(name) : known.some(isOffered)))
    );
  }

  #call({ calls, saying }: Round, later: readonly Round[], { parallel, tools }: Prompt, { carry }: Protocol): Move {
    const now = parallel ? calls : calls.slice(0, 1);
    const left = now.length < calls.length ? [{ calls: calls.slice(1, MOST_ONE_BY_ONE) }, ...later] : later;
    const made = now.map((scripted): MadeCall => {
      const { name } = scripted;
      const offered = fieldsOf(tools.find((tool) => tool.name === name)?.parameters);
      const written = filledIn(
        scripted.arguments,
        offered,
        this.#role.tools.find((tool) => tool.name === name)?.parameters,
      );
      return { id: this.#newId(), name, arguments: carry?.(written) ?? written, scripted };
    });
    for (const call of made) this.#made.set(call.id, { call, left });
    return this.#unlessWornOut({ kind: "calls", message: { text: saying, calls: made } });
  }

  /** Words end a loop that has no limit of its own, so that it costs no time-out. */
  #unlessWornOut(move: Move): Move {
    return ++this.#spent > MOST_ROUNDS ? words("worn-out", WORN_OUT) : move;
  }

  #findings({ items }: Prompt): string[] {
    return items.flatMap((item) => {
      const made = item.kind === "result" && this.#made.get(item.id);
      return made ? [this.#role.tell(made.call, item.text)] : [];
    });
  }
}

const words = (why: "answer" | "no-tool" | "worn-out", said: string): Move => ({
  kind: "words",
  why,
  message: { text: said, calls: [] },
});

const outage = (status: number): Move => ({
  kind: "refusal",
  refusal: { status, reason: "outage", message: OUTAGES[status] ?? SERVER_ERROR },
});
