// A program against the improvising model, with its own tools and no judge.
import { parseJson } from "../../base/json.ts";
import { nearest } from "../../runtime/nearest.ts";
import type { ToolCall } from "../../runtime/observations.ts";
import type { Grading, Rehearsal } from "../check.ts";
import { Service, type Trip } from "../model/service.ts";
import { transcriptOf } from "./shown.ts";
import type { Stage } from "./stage.ts";
import { ENTRY } from "./talk.ts";

export async function rehearse(
  stage: Stage,
  grading: Grading,
  { script }: { readonly script: boolean },
): Promise<Rehearsal> {
  const service = new Service(stage, String(grading.seed));
  const program = await grading.load({ services: service.services, script });
  const { backgroundCalls } = await program.drive("rest");
  // Each request repeats the earlier questions of a program that keeps its history.
  const seen = new Set<string>();

  function shown(trips: readonly Trip[], entries: readonly ToolCall[]) {
    const unclaimed = [...entries];
    const served = trips
      .flatMap(({ move }) => (move.kind === "calls" ? move.message.calls : []))
      .map((call) => {
        const own = unclaimed.filter(({ name }) => name === stage.functionOf(call.name));
        const entry = stage.valid(call.scripted) && nearest(own, parseJson(call.arguments) ?? null);
        if (entry) unclaimed.splice(unclaimed.indexOf(entry), 1);
        return { call, entry };
      });
    return transcriptOf(trips, served, unclaimed, seen);
  }

  return {
    loaded: program.loaded,
    transcript: script ? shown(service.trips, backgroundCalls) : [],
    example: stage.conversations[0]?.question ?? stage.question(stage.calls.slice(0, 1)),
    async ask(question) {
      service.expect(question, stage.improvise(question));
      const answer = await program.call(ENTRY, question);
      seen.delete(JSON.stringify({ kind: "user", text: question }));
      return { answer, transcript: shown(service.trips, [...answer.toolCalls, ...answer.backgroundCalls]) };
    },
  };
}
