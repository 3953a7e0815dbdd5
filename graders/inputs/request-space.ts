import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import type { ToolDefinition } from "../schemas/tools.generated.ts";
import { type Call, writeCall } from "./call.ts";
import { malformedRequests } from "./malformed.ts";
import { classify } from "./oracle.ts";
import { preferringPrepared } from "./prepared.ts";
import { send } from "./sites.ts";
import { readTool, type Tool } from "./tool.ts";
import type { RequestSpace, Vocabulary } from "./types.ts";
import { validRequests } from "./valid.ts";

export { notJudged } from "./not-judged.ts";

/** How many calls of each tool are sent in every spelling and broken in every way. */
const PLAIN_CALLS = 2;

/** Throws a `GraderError` for a schema that can't be honoured. The lists are made when first asked for. */
export function requestSpace(definitions: readonly ToolDefinition[], vocabulary: Vocabulary = {}): RequestSpace {
  const tools = new Map(definitions.map((definition) => [definition.name, readTool(definition)]));
  if (tools.size === 0 || tools.size < definitions.length) {
    throw new GraderError(
      text(
        "There must be at least one tool, and no two may have the same name.",
        "至少要有一个工具，而且工具不能重名。",
        "至少要有一個工具，而且工具不能同名。",
      ),
    );
  }
  const judge = (raw: string) => classify(tools, raw);

  function callsOf({ sites }: Tool): Call[] {
    const texts = new Set(sites.flatMap((site) => site.examples.map((value) => send(site, value))));
    return [...texts]
      .map(judge)
      .flatMap((result) => (result.verdict === "valid" ? { name: result.name, arguments: result.arguments } : []));
  }
  const callsByTool = (): Call[][] => [...tools.values()].map(callsOf);
  const plainOf = (all: Call[][]): Call[] => all.flatMap((each) => each.slice(0, PLAIN_CALLS));

  const malformed = perSeed(() => {
    const [calls, sites] = [plainOf(callsByTool()), [...tools.values()].flatMap((tool) => tool.sites)];
    return malformedRequests({ calls, texts: calls.map(writeCall), sites, vocabulary }, judge);
  });
  const valid = perSeed(() => {
    const all = callsByTool();
    return validRequests(all.flat(), plainOf(all), judge);
  });
  return { classify: judge, ...preferringPrepared(JSON.stringify([definitions, vocabulary]), { malformed, valid }) };
}

/** Prepares once, and draws once for each seed: a whole class shares the result. */
function perSeed<T>(prepare: () => (seed: number) => T): (seed: number) => T {
  const results = new Map<number, T>();
  let draw: ((seed: number) => T) | undefined;
  return (seed) => {
    draw ??= prepare();
    const result = results.get(seed) ?? draw(seed);
    results.set(seed, result);
    return result;
  };
}
