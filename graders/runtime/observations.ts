// The parts of a host's frames that checks see. They are spelt out, because the kit's published types can't lean on
// the validator's; the compiler holds them against protocol.ts.
import type { Json } from "../base/json.ts";
import type { SourceLocation } from "../schemas/report.generated.ts";

export type FixedStub = { readonly throws: string } | { readonly returns: Json };

/**
 * `byArgument` picks a stub by a text among the call's arguments, at any depth and in any letter case. A call that has
 * none of the texts runs the tool's own body. `byNearest` picks the first entry whose arguments share the most values
 * with the call's, and one without a stub runs the tool's own body. `onRepeat` is for a call whose arguments the tool has
 * had before in this load, and the first runs its own body.
 */
export type Stub =
  | FixedStub
  | { readonly onRepeat: FixedStub }
  | { readonly byArgument: Readonly<Record<string, FixedStub>> }
  | { readonly byNearest: readonly { readonly arguments: Json; readonly stub?: FixedStub }[] };

export interface StudentError {
  kind: "syntax" | "indentation" | "encoding" | "import" | "assertion" | "input" | "other";
  name: string;
  message: string;
  at?: SourceLocation;
  /** The module that is missing, or the character that can't be parsed. */
  culprit?: string;
}

export type NameState =
  | { state: "found"; at?: SourceLocation }
  | { state: "unusable"; actualType: string }
  | { state: "absent" | "unreached" };

/** An entry into a tool's body: its arguments by parameter name, where it is, and, if traced, where it was called from. */
export interface ToolCall {
  name: string;
  arguments: Json;
  at?: SourceLocation;
  from?: SourceLocation;
}

/** A cell of a notebook that doesn't parse, or a top-level statement of one that failed, exited or asked for input. */
export interface PassedOver {
  what: "cell" | "statement";
  /** Its place is the statement's own. */
  error: StudentError;
}

/** Something that the program met, which may explain a failure even where the program caught the exception. */
export type Incident =
  /** It used a name that a passed-over statement was to define or change. The error is the first of the chain. */
  | { kind: "needed"; error: StudentError }
  /** Its own code imported a module that is not installed, whether or not it caught the error. */
  | { kind: "absent-import"; module: string; at?: SourceLocation }
  /** Its own code, and no seam, called the host's hook. */
  | { kind: "reached-inside"; at?: SourceLocation }
  /** It read an environment variable that the lesson's world does not set. `known` are those that it does. */
  | { kind: "unset-variable"; name: string; known: string[]; at?: SourceLocation }
  /** It tried to connect to something other than the lesson's service. */
  | { kind: "refused-address"; address: string; at?: SourceLocation };

export interface LoadFacts {
  passedOver?: PassedOver[];
  /** The first failed assertion that loading went on past. It is early if a name did not exist yet. */
  assertion?: { error: StudentError; early: boolean };
  printed: string;
  shadows: string[];
  misencoded: string[];
}
