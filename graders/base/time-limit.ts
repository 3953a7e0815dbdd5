import { createContext, Script } from "node:vm";

let prepared: { script: Script; context: { work?: () => unknown } } | undefined;

/** The result of synchronous work, or undefined where it had to be stopped. */
export function withinTime<T>(milliseconds: number, work: () => T): T | undefined {
  prepared ??= { script: new Script("work()"), context: createContext({}) };
  prepared.context.work = work;
  try {
    return prepared.script.runInContext(prepared.context, { timeout: milliseconds });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
