// Where hosts run. Timing, hang recovery and the protocol all lie above this, and are the same for every runtime.
import type { Need } from "../../schemas/manifest.generated.ts";
import type { Language } from "../languages.ts";
import type { LeftFiles } from "../program.ts";
import type { RunSettings } from "../settings.ts";
import type { StartRequest } from "./protocol.ts";

/** One running host, as lines of text each way. */
export interface HostLine {
  send(line: string): void;
  receive(take: (line: string) => void): void;
  stopReceiving(): void;
  /** Settles once the host has gone and its last lines have been received. */
  readonly ended: Promise<void>;
  readonly files: LeftFiles;
  /** What it said as it failed to start. */
  complaints(): string;
  /** Ends it and all that it started. */
  kill(): Promise<void>;
}

/** What a program may want that a computer has and a browser does not. */
export interface Lack {
  readonly kind:
    | "threads"
    | "processes"
    | "sockets"
    | "signals"
    | "stack"
    | "waiting"
    | "module"
    | "package"
    | "program";
  readonly name?: string;
}

export interface StagedProgram {
  readonly root: string;
  /** Relative to the root. */
  readonly files: readonly string[];
  /** Texts that are added to the files, or take their place. */
  readonly overlay: Readonly<Record<string, string>>;
  readonly runs: string;
  readonly language: Language;
}

/** A private copy of one program, on which hosts are started one after another. */
export interface Stage {
  start(): Promise<HostLine>;
  /** Where a host may look for packages besides. */
  readonly places?: Pick<StartRequest, "origin" | "nodeModules">;
  /** The first that any of its hosts has met. Nothing that the program did since says what it would do elsewhere. */
  readonly lack?: Lack;
  remove(): void;
}

export interface Runtime {
  readonly name: "process" | "browser";
  /** Multiplies every time limit. */
  readonly slowness: number;
  /** For a need that a manifest declares and that can't be met in this language. */
  lackFor(need: Need, language: Language): Lack | undefined;
  stage(program: StagedProgram, settings: RunSettings): Stage;
}
