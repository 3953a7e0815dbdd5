// An instructor's own checks for time-tool, and programs to try them on.
import { RIGHT_PYTHON } from "../support/grading.ts";

export const specOf = (id: string, points = 1) => ({ id, points, title: `The check ${id}`, why: "It matters." });

const request = (location: string) => ({ name: "get_time", arguments: { location } });

export const OWN_FILES = {
  "secret.json": JSON.stringify({
    checks: [{ ...specOf("lost-city", 7), fixtures: [request("UTC"), request("Zerzura")] }],
  }),
  "requests.json": JSON.stringify([{ steps: ["{", request("UTC")], setup: { instant: "2030-01-01T00:00Z" } }]),
  "more.ts": `import { converse, resultOf, verdict } from "toolgrade/kit";
import fixtures from "./requests.json";
export default { checks: [
  { ...${JSON.stringify(specOf("after-a-slip", 4))}, fixtures },
  { ...${JSON.stringify(specOf("by-hand", 2))}, async run(grading) {
    const { exchanges } = await converse(grading, ["[]"]);
    return verdict(1, resultOf(exchanges[0].answer)?.ok === false ? undefined : { mistake: "list", problem: "A list passed." });
  } },
] };`,
};

const dispatchingBy = (body: string): string =>
  `${RIGHT_PYTHON}\nright = dispatch\ndef dispatch(raw):\n    return ${body}\n`;

/** Only the hidden check can tell it from a right one. */
export const SLIPS_ON_SECRET = dispatchingBy('right(raw.replace("Zer" + "zura", "UTC"))');
export const REFUSES_ALL = dispatchingBy('{"ok": False, "error": "refused"}');
