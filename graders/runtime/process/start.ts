// Starts a process so that it can be ended as a whole, and so that no wait for it is without an end.
import type { ChildProcess, SpawnOptions } from "node:child_process";
import { type Duplex, PassThrough } from "node:stream";
import spawn from "cross-spawn";
import { messageOf } from "../../base/errors.ts";

/** A virus scanner or a stuck network drive can keep a killed process from going. */
const PATIENCE_MS = 5000;

export interface Started {
  /** Undefined where the system refused at once. */
  readonly child: ChildProcess | undefined;
  stream(descriptor: number): Duplex;
  /** Settles when the process itself has gone, whoever still holds its pipes. Gives the reason if it never ran. */
  readonly exited: Promise<string | undefined>;
  /** For one that has been killed: waits a while for it to go, then lets go of it. */
  letGo(): Promise<void>;
}

export function start(program: string, args: readonly string[], options: SpawnOptions): Started {
  let child: ChildProcess | undefined;
  const exited = new Promise<string | undefined>((resolve) => {
    // A process group of its own. On Windows this would open a console instead.
    const spawned = spawn(program, args, { ...options, detached: process.platform !== "win32", windowsHide: true });
    spawned.once("exit", () => resolve(undefined));
    // A kill that fails is an error too.
    spawned.on("error", (error) => isRunning(spawned) || resolve(error.message));
    child = spawned;
  }).catch(messageOf);
  const streams = (child?.stdio ?? []) as readonly (Duplex | null)[];
  // A dead process shows as `exited`.
  for (const stream of streams) stream?.on("error", () => {});
  return {
    child,
    stream: (descriptor) => streams[descriptor] ?? new PassThrough(),
    exited,
    async letGo() {
      await within(PATIENCE_MS, exited);
      for (const stream of streams) stream?.destroy();
      child?.unref();
    },
  };
}

const isRunning = ({ pid, exitCode }: ChildProcess): boolean => pid !== undefined && exitCode === null;

/** Undefined where the time is up first. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const clock = setTimeout(() => resolve(undefined), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(clock));
  });
}
