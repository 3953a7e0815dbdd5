import type { JsonObject } from "../base/json.ts";
import type { Text } from "../base/text.ts";
import type { NameState } from "../runtime/observations.ts";
import type { Answer, Loaded, LoadOptions, Program, Round } from "../runtime/program.ts";
import type { SourceLocation } from "../schemas/report.generated.ts";
import type { ToolDefinition } from "../schemas/tools.generated.ts";
import { asText, type Message } from "./words.ts";

/** What a check works with: one submission, under one seed. */
export interface Grading {
  readonly seed: number;
  /** False where nobody will read the counterexamples. */
  readonly shrinks: boolean;
  readonly tools: readonly ToolDefinition[];
  /** Those with a time limit of their own. */
  readonly slowTools: readonly string[];
  /** "python" or "javascript", which includes TypeScript, or "other" for a program without seams. */
  readonly language: string;
  /**
   * False for a command or an MCP server, for which a check with `needs` is skipped. Ask this to judge what can be
   * judged without them: such a program's `toolCalls` are empty, whatever ran.
   */
  readonly hasSeams: boolean;
  /** Whether the program's protocol can carry a request. A check that sends one that it can't is skipped. */
  carries(raw: string): boolean;
  /** What the program has under each of the manifest's names. */
  readonly names: Readonly<Record<string, NameState>>;
  /** Names that its entry's source seems to define, helpers among them. None for a program without seams. */
  readonly definedNames: readonly string[];
  /** The lines of its source that match, comments aside. For pointing at a mistake, never for judging. */
  linesWith(pattern: RegExp): SourceLocation[];
  /** Loads the program afresh, with these options over the lesson's defaults. That ends the program loaded before. */
  load(options?: LoadOptions): Promise<Program>;
  /**
   * The answers of a `load` and a `callEach` for each round, in less time. The list ends with the first round in which
   * the program hangs, crashes or doesn't load.
   */
  runRounds(rounds: readonly Round[]): Promise<Answer[][]>;
  /** The same only if all goes well at once. Undefined says nothing of the program: run them one by one then. */
  tryRounds(rounds: readonly Round[]): Promise<Answer[][] | undefined>;
  /** Runs an observation that several checks share, the first time that it is asked for. */
  once<T>(observe: (grading: Grading) => Promise<T>): Promise<T>;
  /** Another check's verdict, also where the course has switched that check off. */
  verdictOf(id: string): Promise<Verdict>;
  /** Whether the course hides a check. No other waits for it then. */
  isHidden(id: string): boolean;
  /** What a report calls a check. */
  titleOf(id: string): Text;
  /** Adds a remark that costs nothing to the report, once. */
  note(remark: Message): void;
  readonly notes: readonly Text[];
}

/** Requests to a freshly loaded program, after whatever the lesson arranges for `setup`. */
export interface Scenario {
  readonly steps: readonly string[];
  readonly setup?: JsonObject;
}

/** A scenario that shows a mistake at its last step. */
export interface Example extends Scenario {
  readonly expected: Text;
  /** The answer to the last step. The report says from it what happened, where, and whether a tool ran. */
  readonly answer?: Answer;
  /** What happened, where the answer alone doesn't say it. */
  readonly actual?: Text;
  readonly setupText?: Text;
  readonly transcript?: readonly { readonly speaker: Text; readonly text: string }[];
}

export interface Finding {
  /** A stable name for the kind of mistake. Failures with the same one are explained once. */
  readonly mistake: string;
  readonly problem: Text;
  /** Teaches without giving the code. */
  readonly hint?: Text;
  readonly location?: SourceLocation;
  /** The top-level field of the result that is wrong. The report then points at the line that made it. */
  readonly field?: string;
  readonly example?: Example;
  /** Other requests that go wrong in the same way. If an earlier check showed one, this is the same mistake. */
  readonly alsoOn?: readonly string[];
}

export type Verdict =
  | { readonly status: "pass"; readonly cases: number }
  | {
      readonly status: "fail" | "blocked" | "skipped";
      readonly cases: number;
      readonly finding: Finding;
      /** It failed, but enough works for the checks that are `after` it to mean something. */
      readonly unblocks?: boolean;
    };

export type Check = (grading: Grading) => Promise<Verdict>;

/** One scenario, run to be looked at. */
export interface Replay {
  /** One for each step, or none where a step made no call. */
  readonly answers: readonly (Answer | undefined)[];
  readonly expected: Text;
  readonly setupText?: Text;
  readonly transcript?: Example["transcript"];
  /** What is wrong with the last step, if anything. */
  readonly finding?: Finding;
}

/** A program that is loaded to talk to a lesson's scripted model. Nothing is judged. */
export interface Rehearsal {
  readonly loaded: Loaded;
  /** What its top level said to the model, if it was run as a script. */
  readonly transcript: NonNullable<Example["transcript"]>;
  /** A question that the model understands. */
  readonly example: string;
  ask(question: string): Promise<Pick<Rehearsal, "transcript"> & { readonly answer: Answer }>;
}

/** The default export of a lesson's checks.ts. */
export interface Rubric {
  /** For every load. */
  readonly defaults?: LoadOptions;
  /** Texts that every program finds in its folder, by path. */
  readonly files?: LoadOptions["files"];
  /** The tools whose answers nothing shows to be right in a program without seams. Its report says so. */
  readonly unverified?: readonly string[];
  /** An MCP server may list tools besides the lesson's. */
  readonly extraTools?: boolean;
  /** One for each id in the manifest. */
  readonly checks: Readonly<Record<string, Check>>;
  /** Work that needs no program, such as generating inputs that are remembered. It is done while the program starts. */
  prepare?(seed: number): void;
  /** What someone with the untouched starter should do first. */
  readonly firstStep?: Text;
  /** Runs and judges any scenario: a counterexample's, or a request that a student typed. */
  replay?(grading: Grading, scenario: Scenario): Promise<Replay>;
  /** For `run` and `chat`, in a lesson with a scripted model. */
  rehearse?(grading: Grading, options: { readonly script: boolean }): Promise<Rehearsal>;
  /** Where the drivers are, if not in the lesson's own folder. */
  readonly driverFolder?: string;
}

/** The same, but a plain string may stand for each message. */
export type Written<T> = T extends Text
  ? Message
  : T extends Example | Finding | Replay | Turn | readonly Turn[]
    ? { readonly [Key in keyof T]: Written<T[Key]> }
    : T;

type Turn = NonNullable<Example["transcript"]>[number];

interface WrittenRubric extends Omit<Rubric, "firstStep" | "replay"> {
  readonly firstStep?: Message;
  replay?(grading: Grading, scenario: Scenario): Promise<Written<Replay>>;
}

export function defineRubric(rubric: WrittenRubric): Rubric {
  const { replay } = rubric;
  return {
    ...rubric,
    firstStep: asText(rubric.firstStep),
    replay: replay && (async (...given) => withTexts<Replay>(await replay.apply(rubric, given))),
  };
}

const MESSAGE_KEYS = ["problem", "hint", "expected", "actual", "setupText", "speaker"];
const PART_KEYS = ["finding", "example", "transcript"];

/** An author's checks are not type-checked, so whatever is not understood is left for the grader to report. */
export function withTexts<T>(written: Written<T>): T {
  const converted = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([key, each]) => {
      const isPart = Array.isArray(value) || PART_KEYS.includes(key);
      return [key, MESSAGE_KEYS.includes(key) ? asText(each) : isPart ? converted(each) : each] as const;
    });
    // Callers know a finding by its identity.
    if (entries.every(([key, each]) => each === Reflect.get(value, key))) return value;
    return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
  };
  return converted(written) as T;
}

/** Passes where there is no finding. `cases` is how many requests were sent. */
export function verdict(cases: number, finding?: Written<Finding>): Verdict {
  return finding ? { status: "fail", cases, finding: withTexts<Finding>(finding) } : { status: "pass", cases };
}

/** The check can't be judged until something else is mended, and earns nothing. */
export function blocked(finding: Written<Finding>): Verdict {
  return { status: "blocked", cases: 0, finding: withTexts<Finding>(finding) };
}

/** The check can't be judged for this kind of submission, and its points come off the maximum. */
export function skipped(finding: Written<Finding>): Verdict {
  return { status: "skipped", cases: 0, finding: withTexts<Finding>(finding) };
}
