import type { Runtime } from "./hosted/runtime.ts";
import type { Interpreters } from "./languages.ts";
import type { Sandbox } from "./process/launch.ts";

/** The machine's side of a run. */
export interface RunSettings extends Interpreters {
  /** Where hosts run. Default: in processes of this machine. */
  readonly runtime?: Runtime;
  readonly sandbox?: Sandbox;
  /** Imports reach no package or neighbour of the original folder. That always holds in a sandbox. */
  readonly copyAlone?: boolean;
  /** Multiplies every time limit. */
  readonly timeScale?: number;
  /** A time, by `performance.now()`, past which no program runs on. */
  readonly deadline?: number;
  /** Where the private copy is made. Default: the system's temporary folder. */
  readonly temporaryFolder?: string;
  /** Texts that take the place of the submission's files of these names. */
  readonly overlay?: Readonly<Record<string, string>>;
  /** Ends the run early, with the signal's reason as its error. */
  readonly signal?: AbortSignal;
  /** Told whenever a time limit runs out. */
  onTimeOut?(): void;
}

/** An overlay, from paths that begin in the folder of one of the submission's files. */
export function besideFile(file: string, texts: Readonly<Record<string, string>> = {}): Record<string, string> {
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  return Object.fromEntries(Object.entries(texts).map(([path, content]) => [folder + path, content]));
}
