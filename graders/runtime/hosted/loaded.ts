import type { Ending, Loaded } from "../program.ts";
import type { LoadedFrame } from "./protocol.ts";

/** Whether a load got far enough. What the top level does once the names exist costs nothing. */
export function toLoaded(frame: LoadedFrame, mainName: string, ending: Ending): Loaded {
  const { names, assertion, passedOver, printed, shadows, misencoded } = frame;
  const states = Object.values(names).map(({ state }) => state);
  // A hoisted function exists even where the file's first line failed.
  const brokeEarly =
    ending.kind === "threw" && !["input", "assertion"].includes(ending.error.kind) && states.includes("absent");
  const endedEarly = ending.kind !== "finished" && states.includes("unreached");
  const ok = names[mainName]?.state === "found" && !brokeEarly && !endedEarly;
  return { ok, ending, names, assertion, passedOver, printed, shadows, misencoded };
}

export function neverLoaded(ending: Ending): Loaded {
  return { ok: false, ending, names: {}, assertion: undefined, printed: "", shadows: [], misencoded: [] };
}
