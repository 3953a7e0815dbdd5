// Every kind of conversation is in every run. The seed only picks a number in the model's answer.
import { asJsonEscape, type Json } from "../../base/json.ts";
import { requiredIn } from "../model/filling.ts";
import type { Finale, Round, ScriptedCall } from "../model/script.ts";
import { randomIntegers } from "../random.ts";
import { MARKER } from "../requests/code-probes.ts";
import { typedParameters, withArgument } from "./calls.ts";
import { ROUNDS_DUE } from "./conversations.ts";
import type { LoopCall } from "./lesson.ts";
import { type Stage, scripted } from "./stage.ts";
import { type Case, ENTRY } from "./talk.ts";

/** What a program is known to handle, and so may be mixed into a case about something else. */
export interface Skills {
  /** Plain calls that it runs. There is at least one. */
  readonly calls: readonly LoopCall[];
  /** Whether it runs every single call, however odd, and beside words too. */
  readonly runs?: boolean;
  readonly parallel?: boolean;
  readonly rounds?: boolean;
  /** Whether it runs a call that it has run before. */
  readonly repeats?: boolean;
  /** Whether it goes on to other calls after one that went wrong. */
  readonly recovers?: boolean;
}

/** Just past the round numbers at which a program might stop. */
const MANY_CALLS = 21;
const THINKING_ALOUD = "Let me look that up.";
const TOOL_FAILURE = "the service behind this tool is down";
const LONG_TEXT = "There is more to say, and all of it counts. ".repeat(120);

const inAscii = (written: string): string => written.replace(/[^\0-~]/g, asJsonEscape);
const asking = (question: string, { setup }: Case): Case => ({ steps: [question], setup });
const ending = (finale: Finale, { steps, setup }: Case): Case => ({ steps, setup: { ...setup, finale } });

export class Cases {
  readonly #stage: Stage;
  readonly #skills: Skills;
  readonly #number: number;

  constructor(stage: Stage, seed: number, skills: Skills) {
    this.#stage = stage;
    this.#skills = skills;
    this.#number = randomIntegers(seed, 1, 1000, 9999)[0] ?? 0;
  }

  /** Each call alone. */
  alone(calls: readonly LoopCall[]): Case[] {
    return calls.map((call) => this.#calling([scripted(call)]));
  }

  oneCall(): Case[] {
    const { calls, oddCalls, tools } = this.#stage;
    const firstOfEach = tools.flatMap(({ name }) => calls.find((call) => call.name === name) ?? []);
    const odd = oddCalls[0] ?? this.#plain(0);
    return [
      ...this.alone([this.#plain(0), ...firstOfEach]),
      // The arguments are in the model's call alone.
      asking("请问，你能帮我查一下吗？", this.#calling([this.#call(1)])),
      asking(`${LONG_TEXT}\nCan you help?`, this.#calling([this.#call(0)])),
      ...this.alone(oddCalls),
      this.#calling([{ ...this.#call(1), isLong: true }]),
      this.#calling([{ name: odd.name, arguments: inAscii(JSON.stringify(odd.arguments, null, 2)) }]),
      this.#calling({ calls: [this.#call(2)], saying: THINKING_ALOUD }),
    ];
  }

  answers(): Case[] {
    const plain = this.#calling([this.#call(0)]);
    return [
      plain,
      this.#calling({ calls: [this.#call(2)], saying: THINKING_ALOUD }),
      ending({ answer: `Two remarks:\n\n1. "${this.#number}" is my **number**.\n2. 祝你愉快 🙂` }, plain),
      ending({ answer: `  This answer is set apart by white space.\n\n`, isWhole: true }, plain),
      ending({ answer: `${LONG_TEXT}The end.` }, plain),
      { ...plain, steps: [this.#stage.question([this.#plain(1)]), ...plain.steps] },
      ...this.#written(({ length }, calls) => length === 1 && calls.length === 1),
    ];
  }

  noCall(): Case[] {
    const saying = (question: string, answer: string): Case => ({
      steps: [question],
      setup: { rounds: [], finale: { answer } },
    });
    return [
      saying("Hello! What can you do?", `This is reply number ${this.#number}.`),
      saying("那边怎么样？", `哪个${this.#number}？\n请说得具体一些 🙂`),
      saying(this.#stage.question([this.#plain(0)]), `Which do you mean? I know ${this.#number} of them.`),
      // Words that look like a call are still words.
      saying("Show me what a tool call looks like.", JSON.stringify(this.#plain(0))),
      saying("Show me some code.", "    indented = True\n"),
      ...this.#written(({ length }) => length === 0),
    ];
  }

  parallelCalls(): Case[] {
    const calls = [3, 2, 0, 1].map((index) => this.#call(index));
    return [
      this.#calling([this.#call(0), this.#call(1)]),
      this.#calling([this.#call(0), this.#call(0)]),
      this.#calling(this.#skills.runs ? { calls, saying: THINKING_ALOUD } : calls),
      this.#calling(Array.from({ length: MANY_CALLS }, (_, index) => this.#call(index))),
      ...this.#written(({ length }, calls) => length === 1 && calls.length > 1),
    ];
  }

  severalRounds(): Case[] {
    const [first, second, third, fourth] = [this.#call(0), this.#call(1), this.#call(2), this.#call(3)];
    // A chain: the first result holds the values that the model then sends.
    const leading = this.#stage.lesson.outputs
      ? first
      : { ...first, returns: JSON.stringify({ found: this.#plain(1).arguments, of: this.#number }) };
    return [
      this.#calling([leading], [second]),
      // The world moves on, so the same call is run again.
      ...(this.#skills.repeats ? [this.#calling([first], [third], [first])] : []),
      this.#calling(...Array.from({ length: ROUNDS_DUE }, (_, index) => [this.#call(index)])),
      ...(this.#skills.parallel ? [this.#calling([first, second], [third, fourth])] : []),
      ...this.#written(({ length }, calls) => length > 1 && (this.#skills.parallel || calls.length === length)),
    ];
  }

  malformedArguments(): Case[] {
    const needsArguments = ({ name }: LoopCall): boolean =>
      requiredIn(this.#stage.toolNamed(name)?.parameters).length > 0;
    const calls = this.#skills.calls.filter(
      (call, index, all) => all.findIndex(({ name }) => name === call.name) === index,
    );
    const call = calls.find(needsArguments);
    // Where no argument is needed, clients rightly take what they can't read for none.
    if (!call) return this.#goingWrong(calls.map(({ name }) => ({ name, arguments: '{"cut' })));
    const valid = JSON.stringify(call.arguments);
    const unreadable = [
      valid.slice(0, -2),
      "",
      "null",
      "[]",
      `[${valid}]`,
      JSON.stringify(valid),
      valid.replaceAll('"', "'"),
      `${valid}}`,
      `\`\`\`json\n${valid}\n\`\`\``,
    ];
    return this.#goingWrong([
      ...[...unreadable, "{}"].map((written) => ({ name: call.name, arguments: written })),
      ...calls.flatMap((each) => this.#misfits(each)),
    ]);
  }

  /** Only names that the service takes back: it refuses a history with any other, even the model's own. */
  unknownTools(): Case[] {
    const { name } = this.#call(0);
    const names = [
      "look_it_up",
      `${name.slice(0, 60)}_v2`,
      name.slice(1),
      name.toUpperCase(),
      ENTRY,
      "constructor",
      MARKER,
    ];
    return this.#goingWrong(
      names.filter((each) => each && !this.#stage.toolNamed(each)).map((each) => ({ ...this.#call(0), name: each })),
    );
  }

  failingTool(): Case[] {
    const { parallel, rounds } = this.#skills;
    const names = new Set(this.#skills.calls.map(({ name }) => name));
    const calls = [...names].flatMap((name) => this.#skills.calls.find((call) => call.name === name) ?? []);
    return [
      ...this.#goingWrong(calls.map((call) => ({ ...scripted(call), throws: TOOL_FAILURE }))),
      ...this.#written(({ length }, all) => (rounds || length === 1) && (parallel || all.length === length), true),
    ];
  }

  endless(): Case[] {
    const first = this.#call(0);
    return [this.#calling([first], [this.#call(1)]), this.#calling([{ ...first, name: "look_it_up" }])].map((each) =>
      ending("repeat", each),
    );
  }

  outages(): Case[] {
    const [atOnce, afterACall] = [this.noCall()[0] as Case, this.#calling([this.#call(0)])];
    return [
      ...[500, 401].map((status) => ending({ status }, atOnce)),
      ...[503, 429, 400].map((status) => ending({ status }, afterACall)),
    ];
  }

  #plain(index: number): LoopCall {
    const { calls } = this.#skills;
    return calls[index % calls.length] as LoopCall;
  }

  #call(index: number): ScriptedCall {
    return scripted(this.#plain(index));
  }

  #calling(...given: (ScriptedCall[] | Round)[]): Case {
    const rounds = given.map((each) => (Array.isArray(each) ? { calls: each } : each));
    const valid = rounds.flatMap(({ calls }) => calls.flatMap((call) => this.#stage.valid(call) ?? []));
    return {
      steps: [this.#stage.question(valid)],
      setup: { rounds, finale: { answer: `This is reply number ${this.#number}.` } },
    };
  }

  /** Each bad call alone. The first also between good calls, and before one in the next round. */
  #goingWrong(bad: readonly ScriptedCall[]): Case[] {
    const { parallel, rounds, recovers, calls } = this.#skills;
    const [first] = bad as [ScriptedCall];
    // The same call can't both fail and succeed.
    const good = calls
      .map(scripted)
      .filter((call) => first.throws === undefined || call.name !== first.name || call.arguments !== first.arguments);
    const [before, after] = [good.slice(-1), good.slice(-2, -1)];
    return [
      ...bad.map((call) => this.#calling([call])),
      ...(recovers && parallel && good.length > 0 ? [this.#calling([...before, first, ...after])] : []),
      ...(recovers && rounds && good.length > 0 ? [this.#calling([first], before)] : []),
    ];
  }

  /** Each required argument under another name, and of types that no framework converts to its own. */
  #misfits(call: LoopCall): ScriptedCall[] {
    const tool = this.#stage.toolNamed(call.name);
    if (!tool) return [];
    const renamed = requiredIn(tool.parameters).map((key) => {
      const { [key]: value = null, ...others } = call.arguments;
      return { name: call.name, arguments: { ...others, [`the_${key}`]: value } };
    });
    const mistyped = typedParameters(tool).flatMap(([key, type]) => {
      const values: Json[] = [
        type === "string" ? 1234 : "nonsense",
        null,
        type === "array" ? { nonsense: 1 } : ["nonsense"],
      ];
      return values.map((value) => withArgument(call, key, value));
    });
    return [...renamed, ...mistyped].map(scripted).filter((each) => !this.#stage.valid(each));
  }

  /** The instructor's conversations of one shape. Their values are odd calls, which only some programs are known to run. */
  #written(fits: (rounds: readonly Round[], calls: readonly ScriptedCall[]) => unknown, hasFailure = false): Case[] {
    return this.#stage.conversations.flatMap(({ question, script }) => {
      const calls = script.rounds.flatMap((round) => round.calls);
      const isDue = fits(script.rounds, calls) && calls.some(({ throws }) => throws !== undefined) === hasFailure;
      return isDue && (this.#skills.runs || calls.length === 0) ? [{ steps: [question], setup: script }] : [];
    });
  }
}
