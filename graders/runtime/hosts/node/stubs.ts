import type { Json } from "../../../base/json.ts";
import type { FixedStub, Stub } from "../../hosted/protocol.ts";
import { nearest } from "../../nearest.ts";
import { copyValue } from "./values.ts";

/** What a tool does in place of its body, for a call with these arguments. `earlier` lasts for one load. */
export function chooseStub(stub: Stub | undefined, args: object, earlier: Set<string>): FixedStub | undefined {
  if (stub && "onRepeat" in stub) {
    const key = JSON.stringify(copyValue(args));
    return earlier.size === earlier.add(key).size ? stub.onRepeat : undefined;
  }
  if (stub && "byNearest" in stub) return nearest(stub.byNearest, copyValue(args))?.stub;
  if (!stub || !("byArgument" in stub)) return stub;
  const given = textsIn(copyValue(args));
  return Object.entries(stub.byArgument).find(([text]) => given.includes(text.toLowerCase()))?.[1];
}

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value.toLowerCase()];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
