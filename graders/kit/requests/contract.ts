// What a lesson with a `dispatch(raw)` tells the checks that all such lessons share.
import type { JsonObject } from "../../base/json.ts";
import type { Call } from "../../inputs/call.ts";
import type { Gate, Kind, RequestSpace } from "../../inputs/types.ts";
import type { Answer, LoadOptions } from "../../runtime/program.ts";
import type { Grading, Scenario } from "../check.ts";
import type { Exercise, Observation } from "../engine/exercise.ts";
import type { Fields } from "../slips.ts";

/** One request and its answer. */
export interface Dispatched {
  readonly raw: string;
  /** What it asks for, if it is valid. */
  readonly call?: Call;
  /** As it was meant: without slips in its form. */
  readonly answer: Answer;
  /** As it came. */
  readonly given: Answer;
}

/** For a request that is not valid, it adds to what the kit finds. */
export type Judgement = Partial<Pick<Observation, "expected" | "actual">> & Pick<Observation, "flaws">;

export interface RequestContract extends Pick<Exercise<Scenario>, "explain" | "setupText"> {
  readonly space: RequestSpace;
  /** The field in which a success holds the tool's answer. */
  readonly payload: string;
  /** All the fields that a success must have. */
  readonly fields: Fields | ((grading: Grading) => Fields);
  /** The gates whose checks may be left to the tool itself. */
  readonly leftToTool?: readonly Gate[];
  /** Invalid requests for which the lesson has words of its own. */
  readonly kinds?: ReadonlyMap<string, Kind>;
  /** A valid request that this program is known to answer. */
  workingRequest(grading: Grading): Promise<string>;
  /** A scenario's setup, made real. The kit adds what `marker` asks for. */
  options(setup: JsonObject, grading: Grading): LoadOptions;
  /** The judge of one load. It sees every request that was sent, in order. */
  judge(setup: JsonObject, grading: Grading): (dispatched: Dispatched) => Judgement | Promise<Judgement>;
  /** For a scenario without requests, such as running the program as a script. */
  observeAlone?(setup: JsonObject, grading: Grading): Promise<Observation>;
}

/** The rules under which the kit files the flaws that it finds. */
export const REQUEST_RULES = {
  /** An invalid request is rejected. */
  rejection: "rejection",
  /** No tool is entered for one. */
  checkFirst: "check-first",
  /** No request is evaluated, and no name selects anything but a tool. */
  noCode: "no-code",
  /** A success is no JSON text, and its fields have their names. */
  successForm: "success-form",
  /** A rejection is no JSON text, and its `ok` is a boolean of that name. */
  rejectionForm: "rejection-form",
  /** A rejection's reason is called `error`. */
  reasonName: "reason-name",
} as const;
