import type { Text } from "../../base/text.ts";
import type { Flaw } from "./samples.ts";

/** A flaw whose place the caller knows. */
export type Found = Omit<Flaw, "where"> | undefined;

export const ifAny = (details: readonly string[], problem: Text): Found =>
  details.length === 0 ? undefined : { problem, details };
