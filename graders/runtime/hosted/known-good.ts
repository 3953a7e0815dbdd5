// Tells a broken grading machine from a broken submission.
import { posix } from "node:path";
import type { LoadOptions } from "../program.ts";
import type { RunSettings } from "../settings.ts";
import type { Entry } from "../submission/entry.ts";
import { HostFailure } from "./host-failure.ts";
import { type Contract, HostKeeper } from "./host-keeper.ts";
import type { LoadedFrame, LoadRequest } from "./protocol.ts";

/** Loads a program that is known to be good, in the entry's language and as the entry was loaded. It throws if that fails. */
export async function proveHost(
  { runs: students, language }: Entry,
  contract: Contract,
  settings: RunSettings,
  load: { readonly request: LoadRequest; readonly services: LoadOptions["services"] },
): Promise<void> {
  const runs = `known_good${posix.extname(students)}`;
  const alone = { ...settings, overlay: { [runs]: language.knownGood }, copyAlone: true, deadline: undefined };
  const keeper = new HostKeeper({ root: ".", files: [] }, { runs, language }, contract, alone);
  keeper.services = load.services;
  try {
    let ending: LoadedFrame["ending"] | undefined;
    const request = { ...load.request, stopBefore: [], plan: undefined, hurried: false };
    const result = await keeper.exchange(request, (frame) => {
      if (frame.type === "loaded") ending = frame.ending;
      return ending && "done";
    });
    if (ending?.kind === "threw") throw new HostFailure(ending.error.message);
    if (ending?.kind !== "finished") throw new HostFailure(ending?.kind ?? result);
  } finally {
    await keeper.close();
  }
}
