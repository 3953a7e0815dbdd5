import { KEY_IN_SOURCE } from "../../base/keys.ts";
import type { Answer } from "../../runtime/program.ts";
import type { Grading } from "../check.ts";
import type { Script } from "../model/script.ts";
import { Service, type Trip } from "../model/service.ts";
import { MARKER } from "../requests/code-probes.ts";
import type { Stage } from "./stage.ts";
import { type StandIn, standInsFor, stubsOf } from "./stand-ins.ts";

export const ENTRY = "run_conversation";

/** The steps are questions. The script is for the last one, and the model improvises for those before it. */
export interface Case {
  readonly steps: readonly string[];
  readonly setup: Script;
}

/** What was seen of one question. */
export interface Talk {
  readonly stage: Stage;
  readonly grading: Grading;
  readonly script: Script;
  readonly standIns: readonly StandIn[];
  readonly trips: readonly Trip[];
  readonly answer: Answer;
}

/** Puts a case's questions to a fresh load. */
export async function* talks(stage: Stage, grading: Grading, { steps, setup }: Case): AsyncIterable<Talk> {
  const standIns = await standInsFor(stage, grading, setup);
  const service = new Service(stage, String(grading.seed));
  const callsMarker = setup.rounds.some(({ calls }) => calls.some(({ name }) => name === MARKER));
  const program = await grading.load({
    services: service.services,
    stubs: stubsOf(stage, standIns),
    marker: callsMarker ? MARKER : undefined,
  });
  for (const [index, question] of steps.entries()) {
    const script = index === steps.length - 1 ? setup : stage.improvise(question);
    service.expect(question, script);
    const answer = await program.call(ENTRY, question);
    if (service.sawOwnKey) grading.note(KEY_IN_SOURCE);
    yield { stage, grading, script, standIns, trips: service.trips, answer };
  }
}
