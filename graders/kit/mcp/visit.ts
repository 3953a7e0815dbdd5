// One load of a server, and the steps that can be taken with it.
import { GraderError } from "../../base/errors.ts";
import { type Json, parseJson } from "../../base/json.ts";
import { text, verbatim } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import { type Call, distinct, writeCall } from "../../inputs/call.ts";
import { type Answer, type Program, TALK } from "../../runtime/program.ts";
import { showValue } from "../describe.ts";
import { gotArguments } from "../dispatcher/arguments.ts";
import type { Flaw, Observation } from "../engine/exercise.ts";
import type { StatedStep } from "../examples/fixtures.ts";
import { expectedOf, filledIn, type Readings } from "../examples/stated.ts";
import { callIn } from "./calls.ts";
import { type Exchange, McpClient } from "./client.ts";
import * as say from "./findings.ts";
import { Judge, type Scene } from "./judge.ts";
import { MCP_RULES as RULES } from "./lesson.ts";
import { compareListing, listTools, type Sample, wronglyOffered, wrongSchema } from "./listing.ts";
import { type Reply, replyIn } from "./reply.ts";

/** The step that asks for the list. Any other is a call, or an array of calls that are sent at once. */
export const LIST = "tools/list";

export interface Seen extends Observation {
  readonly reply?: Reply;
}

const MOST_DISPUTED = 40;

const NO_STEP = text(
  `A step is ${LIST}, a call such as {"name": "…", "arguments": {}}, or an array of calls to send at once.`,
  `每一步可以是 ${LIST}、形如 {"name": "…", "arguments": {}} 的调用，或由同时发送的调用组成的数组。`,
  `每一步可以是 ${LIST}、形如 {"name": "…", "arguments": {}} 的呼叫，或由同時送出的呼叫組成的陣列。`,
);

export class Visit {
  readonly #client: McpClient;
  readonly #scene: Scene;
  readonly #judge: Judge;
  readonly #results: Readings[] = [];

  constructor(program: Program, scene: Scene) {
    this.#client = new McpClient((said, tools) => program.drive(TALK, said, ...tools));
    this.#scene = scene;
    this.#judge = new Judge(scene);
  }

  /** Undefined once the server is ready. */
  async open(): Promise<Seen | undefined> {
    const { responses, answer } = await this.#client.open();
    this.#judge.hasWarmedUp = answer.backgroundCalls.length > 0;
    if (responses[0]?.result) return undefined;
    const shown = showing(answer, responses[0]);
    return { answer: shown, expected: say.EXPECTED.greeting, flaws: [{ ...say.NOT_SERVING, isFatal: true }] };
  }

  async take(step: string, extraTools: boolean, stated?: StatedStep): Promise<Seen> {
    const seen = await (stated ? this.#stated(stated) : step === LIST ? this.#list(extraTools) : this.#calls(step));
    const [stray] = this.#client.takeStrays();
    const printed = stray && {
      ...say.STRAY_OUTPUT,
      rule: RULES.output,
      location: stray.at,
      expected: say.EXPECTED.onlyProtocol,
      actual: verbatim(stray.line.trim() === "" ? '"\\n"' : shorten(stray.line, 300)),
    };
    return { ...seen, flaws: [...seen.flaws, printed] };
  }

  /** Without judging it. */
  async replyTo(call: Call): Promise<Reply | undefined> {
    const [response] = (await this.#send([call])).responses;
    return response && replyIn(response);
  }

  async #stated(step: StatedStep): Promise<Seen> {
    const call = filledIn(step, this.#results);
    if ("mistake" in call) {
      const actual = verbatim(showValue(this.#results.at(-1)?.[0] ?? null));
      return { expected: expectedOf(step), actual, flaws: [{ ...call, rule: RULES.answer, isFatal: true }] };
    }
    const seen = await this.#call(call, step);
    this.#results.push(seen.reply?.readings ?? []);
    return seen;
  }

  #calls(step: string): Promise<Seen> {
    const given = parseJson(step);
    const calls = [given ?? null].flat().flatMap((each) => callIn(JSON.stringify(each)) ?? []);
    if (calls.length === 0 || calls.length < [given].flat().length) throw new GraderError(NO_STEP);
    return Array.isArray(given) ? this.#together(calls) : this.#call(calls[0] as Call);
  }

  async #call(call: Call, stated?: StatedStep): Promise<Seen> {
    const { expected, rule, flawsIn } = this.#judge.of(call, stated);
    const { responses, answer } = await this.#send([call]);
    if (!responses[0]) return { answer, expected, flaws: [{ ...say.unanswered(answer.outcome), rule, isFatal: true }] };
    const reply = replyIn(responses[0]);
    const flaws = await flawsIn(reply, answer.toolCalls);
    return { answer: showing(answer, reply.shown, reply.kind !== "success"), reply, expected, flaws };
  }

  /** Only a call that is right on its own, and again after the others, can be spoilt by overlapping with them. */
  async #together(calls: readonly Call[]): Promise<Seen> {
    const right = new Set(calls.map(writeCall));
    for (const call of [...distinct(calls), ...distinct(calls)]) {
      const alone = await this.#call(call);
      if (!alone.reply) return alone;
      if (alone.flaws.some(Boolean)) right.delete(writeCall(call));
    }
    const { responses, answer } = await this.#send(calls);
    const expected = say.EXPECTED.together;
    for (const [index, call] of calls.entries()) {
      const flaw: Flaw = { ...say.mixedUp(writeCall(call)), rule: RULES.overlap };
      const response = responses[index];
      if (!response) return { answer, expected, flaws: [{ ...flaw, isFatal: true }] };
      const reply = replyIn(response);
      const tool = this.#scene.tools.get(call.name);
      const own = answer.toolCalls.filter(
        (each) => each.name === tool?.function && gotArguments(call.arguments, each.arguments, tool.parameters),
      );
      const isValid = this.#scene.calls.verdictOn(call) === "valid";
      const flaws = await this.#judge.of(call).flawsIn(reply, isValid ? own.slice(0, 1) : []);
      if (right.has(writeCall(call)) && flaws.some(Boolean))
        return { answer: showing(answer, reply.shown), expected, flaws: [flaw] };
    }
    return { answer: showing(answer, `${responses.length} × "result"`), expected, flaws: [] };
  }

  async #list(extraTools: boolean): Promise<Seen> {
    const { grading, calls } = this.#scene;
    const { answer: given, ...listing } = await listTools(this.#client);
    const tools = "tools" in listing ? listing.tools : [];
    const seen = (shown: Json | undefined, flaw?: Flaw): Seen => ({
      answer: showing(given, shown),
      expected: say.EXPECTED.list,
      flaws: [flaw && { ...flaw, rule: RULES.list }],
    });
    const samples = [calls.valid, calls.invalid].flatMap((each, index) =>
      each.map((raw): Sample => ({ call: JSON.parse(raw), isValid: index === 0 })),
    );
    const names = grading.tools.map(({ name }) => name);
    const disputed = compareListing(listing, names, samples, extraTools);
    const listed = tools.map(({ name }) => name);
    if (!Array.isArray(disputed)) return seen("refusal" in listing ? listing.refusal : listed, disputed);
    // Where the server does as its wrong schema says, that is one slip, and the check of that call pays for it.
    for (const sample of disputed.slice(0, MOST_DISPUTED)) {
      const isSent = !sample.isValid || !grading.slowTools.includes(sample.call.name);
      const tried = isSent ? await this.#call(sample.call) : undefined;
      if (tried && !tried.reply) return tried;
      if (!tried?.flaws.some((flaw) => flaw?.rule === (sample.isValid ? RULES.answer : RULES.invalid)))
        return seen(tools.find(({ name }) => name === sample.call.name)?.inputSchema, wrongSchema(sample));
    }
    for (const { name, inputSchema } of disputed.length === 0 ? tools : []) {
      const plain = samples.find(({ call, isValid }) => isValid && call.name === name)?.call;
      const call = plain && wronglyOffered(plain, inputSchema, (each) => calls.verdictOn(each) === "invalid");
      if (call) return seen(inputSchema, wrongSchema({ call, isValid: false }));
    }
    const described = grading.tools.filter(({ description }) => description).map(({ name }) => name);
    const bare = tools.find(({ name, description }) => described.includes(name) && !String(description ?? "").trim());
    return bare ? seen(bare, say.undescribed(bare.name)) : seen(listed);
  }

  #send(calls: readonly Call[]): Promise<Exchange> {
    return this.#client.send(calls.map((params) => ({ method: "tools/call", params })));
  }
}

/** The answer as a report shows it. An error points at its exception, which the SDK caught and not the student. */
function showing(answer: Answer, value: Json | undefined, isError = false): Answer {
  const { outcome } = answer;
  if (outcome.kind !== "returned") return answer;
  const cause = isError && { at: outcome.caught?.at ?? outcome.at, caught: undefined };
  return { ...answer, outcome: { ...outcome, value: value ?? null, ...cause } };
}
