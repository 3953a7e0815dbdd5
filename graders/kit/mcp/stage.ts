// Sets a server up for a case, and plays it on the engine. A setup may hold `example`, `toolThrows` and `standIn`.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { listClauses } from "../../base/text.ts";
import { type Call, writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { Stub } from "../../runtime/observations.ts";
import type { LoadOptions } from "../../runtime/program.ts";
import type { Grading, Scenario } from "../check.ts";
import { callsOf } from "../dispatcher/calls.ts";
import { createEngine, type Engine } from "../engine/engine.ts";
import type { Flaw } from "../engine/exercise.ts";
import type { Fixtures, Story } from "../examples/fixtures.ts";
import { filesInWords } from "../examples/stated.ts";
import { asText } from "../words.ts";
import { callIn, JudgedCalls } from "./calls.ts";
import { SERVE } from "./client.ts";
import * as say from "./findings.ts";
import { FAILURE, isWatched, type Scene, type ServedTool } from "./judge.ts";
import type { KnownAnswers, McpLesson } from "./lesson.ts";
import { otherTools } from "./listing.ts";
import { withPlace } from "./places.ts";
import type { Reply } from "./reply.ts";
import { LIST, type Seen, Visit } from "./visit.ts";

/** An SDK may hold a tool's result against its declared type, so a stand-in gives the first of these that gets through. */
const SHAPES: Readonly<Record<string, (receipt: string) => Json>> = {
  object: (receipt) => ({ receipt }),
  text: (receipt) => receipt,
};

export class Stage {
  readonly engine: Engine<Scenario>;
  readonly calls: JudgedCalls;
  /** For each tool, a call with as few arguments as it allows, and one with as many. */
  readonly telling: readonly Call[];
  readonly #tools: ReadonlyMap<string, ServedTool>;
  readonly #known: KnownAnswers | undefined;
  readonly #fixtures: Fixtures;
  /** No report shows it, so no program can have learnt it. */
  readonly #secret = Math.random().toString(36).slice(2);

  constructor({ tools, functions, known }: McpLesson, space: RequestSpace, fixtures: Fixtures) {
    this.calls = new JudgedCalls(tools, space);
    this.telling = tools.flatMap(({ name }) => Object.values(callsOf(space, name)));
    this.#tools = new Map(
      tools.map(({ name, parameters: { properties } }) => [
        name,
        { function: functions?.get(name) ?? name, parameters: isJsonObject(properties) ? Object.keys(properties) : [] },
      ]),
    );
    this.#known = known;
    this.#fixtures = fixtures;
    this.engine = createEngine({
      play: (grading, played) => this.#play(grading, played),
      allows: ({ setup }) => !this.#storyIn(setup),
      atHang: ({ steps, setup }) => ({ steps: this.#storyIn(setup) ? steps : steps.slice(-1), setup }),
      explain: async (flaw, shown, grading) => withPlace(await this.#explain(flaw, shown, grading), grading),
      setupText: ({ steps, setup = {} }, grading) => {
        const story = this.#storyIn(setup);
        const hasStandIn = !known && !story && this.watches(grading, steps.at(-1) ?? "");
        const failure = setup.toolThrows === "later" ? say.TOOLS_THROW_LATER : say.TOOLS_THROW;
        const tool = setup.toolThrows ? failure : hasStandIn ? say.STAND_INS : undefined;
        return listClauses(asText(known?.setupText(setup)), story && filesInWords(story), tool);
      },
    });
  }

  get defaults(): LoadOptions {
    const stubs = [...this.#tools.values()].map(({ function: name }) => [name, { returns: {} }]);
    return { serve: SERVE, ...(this.#known?.options({}) ?? { stubs: Object.fromEntries(stubs) }) };
  }

  /** Whether the tool that a call names can be seen to run. */
  watches(grading: Grading, raw: string): boolean {
    const tool = this.#tools.get(callIn(raw)?.name ?? "");
    return tool !== undefined && isWatched(grading, tool.function);
  }

  async seenIn(grading: Grading, played: Scenario): Promise<readonly Seen[]> {
    return (await this.engine.play(grading, played)).observations;
  }

  #storyIn({ example }: JsonObject = {}): Story | undefined {
    return typeof example === "number" ? this.#fixtures.stories[example] : undefined;
  }

  async *#play(grading: Grading, { steps, setup = {} }: Scenario): AsyncIterable<Seen> {
    const story = this.#storyIn(setup);
    // Calls overlap only if their pauses take their time.
    const visit = await this.#visit(
      grading,
      setup,
      steps.some((step) => step.trimStart().startsWith("[")),
    );
    const failure = await visit.open();
    if (failure) return yield failure;
    for (const [index, step] of steps.entries())
      yield await visit.take(step, this.#fixtures.extraTools, story?.steps[index]);
  }

  async #visit(grading: Grading, setup: JsonObject, realTime = false): Promise<Visit> {
    const receiptOf = (name: string): string => `receipt-${setup.standIn === "secret" ? this.#secret : 7421}-${name}`;
    const stubs = await this.#stubs(grading, setup, receiptOf);
    const replyUnder: Scene["replyUnder"] = async (other, call): Promise<Reply | undefined> => {
      const again = await this.#visit(grading, other);
      return (await again.open()) ? undefined : again.replyTo(call);
    };
    const known = this.#known;
    const program = await grading.load({
      ...known?.options(setup),
      stubs,
      realTime,
      files: this.#storyIn(setup)?.files,
    });
    const scene = { grading, setup, stubs, receiptOf, replyUnder, known, tools: this.#tools, calls: this.calls };
    return new Visit(program, scene);
  }

  async #stubs(grading: Grading, setup: JsonObject, receiptOf: Scene["receiptOf"]): Promise<Record<string, Stub>> {
    const names = this.#watched(grading);
    if (setup.toolThrows === "later")
      return Object.fromEntries(names.map((name) => [name, { onRepeat: { throws: FAILURE } }]));
    if (setup.toolThrows) return Object.fromEntries(names.map((name) => [name, { throws: FAILURE }]));
    if (this.#known || this.#storyIn(setup) || names.length === 0) return {};
    const isTrial = Object.hasOwn(SHAPES, String(setup.standIn));
    const shapes = isTrial
      ? new Map(names.map((name) => [name, String(setup.standIn)]))
      : await grading.once(this.#shapes);
    return Object.fromEntries(
      [...shapes].map(([name, shape]) => [name, { returns: SHAPES[shape]?.(receiptOf(name)) ?? null }]),
    );
  }

  #watched(grading: Grading): string[] {
    return [...this.#tools.values()].map((tool) => tool.function).filter((name) => isWatched(grading, name));
  }

  /** By function. A tool whose server takes no stand-in's value keeps its own body. */
  readonly #shapes = async (grading: Grading): Promise<Map<string, string>> => {
    const [faithful, successful] = [new Map<string, string>(), new Map<string, string>()];
    const steps = this.telling.map(writeCall).filter((raw) => this.watches(grading, raw));
    for (const standIn of Object.keys(SHAPES)) {
      if (faithful.size === this.#watched(grading).length) break;
      for (const [index, { reply, flaws }] of (await this.seenIn(grading, { steps, setup: { standIn } })).entries()) {
        const name = this.#tools.get(callIn(steps[index] ?? "")?.name ?? "")?.function ?? "";
        if (reply?.kind !== "success") continue;
        if (!successful.has(name)) successful.set(name, standIn);
        const isFaithful = !flaws.some((flaw) => flaw?.mistake === say.NOT_THE_TOOLS.mistake);
        if (isFaithful && !faithful.has(name)) faithful.set(name, standIn);
      }
    }
    return new Map([...successful, ...faithful]);
  };

  /** A call to a tool that the server doesn't have fails in many ways, which all have this one cause. */
  async #explain(flaw: Flaw, { steps }: Scenario, grading: Grading): Promise<Flaw> {
    const name = callIn(steps.at(-1) ?? "")?.name;
    if (name === undefined || !["rejects-valid-request", "tool-error"].includes(flaw.mistake)) return flaw;
    const { answer } = (await this.seenIn(grading, { steps: [LIST] }))[0] ?? {};
    const listed = answer?.outcome.kind === "returned" ? answer.outcome.value : undefined;
    if (!Array.isArray(listed) || listed.includes(name)) return flaw;
    return { ...otherTools(listed.map(String), [...this.#tools.keys()]), rule: flaw.rule };
  }
}
