// What a check can ask of a student's program, and what it gets to see. Nothing here says what is right.
import type { Json } from "../base/json.ts";
import type { SourceLocation } from "../schemas/report.generated.ts";
import type { Incident, LoadFacts, NameState, Stub, StudentError, ToolCall } from "./observations.ts";

export interface LoadOptions {
  /** Values for the lesson's instants, in milliseconds since 1970. */
  readonly instants?: Readonly<Record<string, number>>;
  /** What a tool does in place of its body. */
  readonly stubs?: Readonly<Record<string, Stub>>;
  /** Plants a harmless function of this name among the top-level names and the built-ins. */
  readonly marker?: string;
  /** Runs the top level to its end, as a script, and keeps what it prints. */
  readonly script?: boolean;
  /** Notes the line that made each result, and the exception that was caught on the way. */
  readonly trace?: boolean;
  /** Pauses inside calls take their real time, for programs that race a timer against real work. */
  readonly realTime?: boolean;
  /**
   * Runs the program as a server, whose standard input begins with `opening`. It has loaded once it has printed
   * `answered`, or its top level has ended. `drive(TALK, …)` then speaks with it.
   */
  readonly serve?: { readonly opening: string; readonly answered: string };
  /** The program gets a new copy of its folder, with these texts added under their paths. */
  readonly files?: Readonly<Record<string, string>>;
  /** Given to the `prepare` function of the lesson's driver before the program loads. */
  readonly world?: Json;
  /** What the driver can `ask` of the grader while this load lasts. */
  readonly services?: Readonly<Record<string, (payload: Json) => Json | Promise<Json>>>;
}

/**
 * Every driver of a server has this function. It takes a text for standard input, and then the names of the tools that
 * are awaited, for their time limits. It waits for a whole line of standard output, and returns `{ output, places }`:
 * the whole lines so far, and where the student's code printed a `text`.
 */
export const TALK = ":talk";

export type Outcome =
  | {
      readonly kind: "returned";
      readonly value: Json;
      /** If traced: the line that made the value. */
      readonly at?: SourceLocation;
      /** If traced: the line that made each of its top-level fields, where that is known and is another. */
      readonly fieldsAt?: Readonly<Record<string, SourceLocation | undefined>>;
      /** If traced: the last exception that the student's code caught during the call. */
      readonly caught?: StudentError;
      /** If traced: code that can never run, in a function that the call went through. */
      readonly unreachable?: SourceLocation;
    }
  | { readonly kind: "threw"; readonly error: StudentError }
  | { readonly kind: "exited"; readonly at?: SourceLocation }
  /** A promise that nothing is left to settle. */
  | { readonly kind: "unsettled" }
  | { readonly kind: "timed-out" }
  | { readonly kind: "crashed" }
  | { readonly kind: "not-loaded"; readonly ending: Ending }
  | { readonly kind: "not-sent" };

export interface Answer {
  readonly outcome: Outcome;
  /** The tool entries that this call made. */
  readonly toolCalls: readonly ToolCall[];
  /** Those since the last answer that no call made, such as a demo's while the program loaded. */
  readonly backgroundCalls: readonly ToolCall[];
  /** Whether the planted marker was called. */
  readonly marked: boolean;
  /** Those of this call, after those of its load. */
  readonly incidents?: readonly Incident[];
}

/** How the top-level code ended. */
export type Ending =
  | { readonly kind: "finished" | "exited" | "stalled" | "crashed"; readonly at?: SourceLocation }
  | { readonly kind: "threw"; readonly error: StudentError };

export interface Loaded extends LoadFacts {
  /** Whether it got far enough to be called. */
  readonly ok: boolean;
  readonly ending: Ending;
  readonly names: Readonly<Record<string, NameState>>;
  readonly incidents?: readonly Incident[];
}

/** Decides, once calls have hung or crashed at the indexes in `lost`, whether another is still worth sending. */
export type Resend = (index: number, lost: readonly number[]) => boolean;

/** A program's folder: its copy of the submission, or its temporary one. */
export type Place = "files" | "scratch";

/** The files of a running program, read from outside its process. No link is followed. */
export interface LeftFiles {
  /** The names in a folder, sorted. Undefined where it is no plain folder. */
  list(place: Place, path: string): string[] | undefined;
  /** Undefined for all but a regular file of at most 16 MB. */
  read(place: Place, path: string): Uint8Array | undefined;
}

/** A freshly loaded program. The next load ends it. */
export interface Program {
  readonly loaded: Loaded;
  call(name: string, ...args: Json[]): Promise<Answer>;
  /** One batch. After a hang or a crash the program is loaded again for the calls that `resend` allows: none by default. */
  callEach(name: string, calls: readonly (readonly Json[])[], resend?: Resend): Promise<Answer[]>;
  /** Calls a function of the lesson's driver, which runs beside the student's code. */
  drive(name: string, ...args: Json[]): Promise<Answer>;
  /** One batch of them. After a hang or a crash the rest are not sent. */
  driveEach(name: string, calls: readonly (readonly Json[])[]): Promise<Answer[]>;
  /** Undefined after a hang or a crash, when they may be gone. */
  files?(): LeftFiles | undefined;
}

/** Calls to one function of a fresh load. */
export interface Round {
  readonly options: LoadOptions;
  readonly name: string;
  readonly calls: readonly (readonly Json[])[];
}

/** Runs one submission. */
export interface Runner {
  load(options: LoadOptions): Promise<Program>;
  close(): Promise<void>;
}

/** Whether the call cost the host its life. */
export function isLost({ outcome }: Answer): boolean {
  return outcome.kind === "timed-out" || outcome.kind === "crashed";
}

/** Whether the program was lost, or never got far enough to be called. */
export function endsItsLoad(answer: Answer): boolean {
  return isLost(answer) || answer.outcome.kind === "not-loaded";
}
