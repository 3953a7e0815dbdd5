// The examples of a dispatcher lesson whose outcomes are stated.
import { type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { verbatim } from "../../base/text.ts";
import { writeCall } from "../../inputs/call.ts";
import type { Check, Grading, Scenario } from "../check.ts";
import { showValue } from "../describe.ts";
import { createEngine, type Engine } from "../engine/engine.ts";
import type { Observation } from "../engine/exercise.ts";
import type { Story } from "../examples/fixtures.ts";
import { expectedOf, filesInWords, filledIn, type Readings, whyNotAsStated } from "../examples/stated.ts";
import { resultOf, whyNoResult } from "../results.ts";
import { readResult } from "../slips.ts";
import { PAYLOAD } from "./bench.ts";

export interface Stories extends Pick<Engine<Scenario>, "replay"> {
  readonly check: Check;
  owns(scenario: Scenario): boolean;
}

export function storiesOn(stories: readonly Story[]): Stories {
  const storyIn = ({ setup }: Scenario): Story | undefined => stories[setup?.example as number];

  async function* play(grading: Grading, played: Scenario): AsyncIterable<Observation> {
    const { steps, files } = storyIn(played) as Story;
    const program = await grading.load({ stubs: {}, files });
    const results: Readings[] = [];
    for (const step of steps.slice(0, played.steps.length)) {
      const [call, expected] = [filledIn(step, results), expectedOf(step)];
      if ("mistake" in call)
        return yield { expected, actual: verbatim(showValue(results.at(-1)?.[0] ?? null)), flaws: [call] };
      const answer = await program.call("dispatch", writeCall(call));
      const { meant } = readResult(answer, {});
      const result = resultOf(meant);
      const readings = result?.ok === true ? readingsOf(result) : undefined;
      results.push(readings ?? []);
      // A dispatcher may let the exception of a tool that fails through.
      const isFailure = step.fails && answer.outcome.kind === "threw";
      yield { answer, expected, flaws: isFailure ? [] : [whyNoResult(meant) ?? whyNotAsStated(step, readings)] };
    }
  }

  const engine = createEngine({
    play,
    allows: () => false,
    setupText: (shown) => filesInWords(storyIn(shown) as Story),
  });
  const cases = stories.map(({ steps }, example) => ({ steps: steps.map(writeCall), setup: { example } }));
  return { check: engine.check({ cases }), replay: engine.replay, owns: (scenario) => storyIn(scenario) !== undefined };
}

/** An MCP server's fields stand beside `ok`, and its other answers are text. */
function readingsOf({ ok: _, ...fields }: JsonObject): Json[] {
  const payload = fields[PAYLOAD];
  const parsed = typeof payload === "string" ? parseJson(payload) : undefined;
  return [payload, parsed, fields].filter((each) => each !== undefined);
}
