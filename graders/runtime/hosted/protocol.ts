// What the grader and a host say to each other: one JSON value a line. A host shares its process with the student's
// code, so its frames begin with a token that stray output lacks, and each is validated.
import * as v from "valibot";
import { isJsonObject, type Json } from "../../base/json.ts";
import type { ContractName } from "../../schemas/manifest.generated.ts";
import type { Stub } from "../observations.ts";
import type { LoadOptions } from "../program.ts";

export interface StartRequest {
  readonly op: "start";
  readonly token: string;
  /** Relative to the submission. The host starts in this file's folder. */
  readonly entry: string;
  /** Where the entry is a notebook, or was exported from one: the line on which each cell begins. */
  readonly cells?: readonly number[];
  readonly names: readonly ContractName[];
  readonly loadSeconds: number;
  readonly callSeconds: number;
  /** The source of the lesson's driver, in the host's language. */
  readonly driver?: string;
  readonly origin?: string;
  readonly nodeModules?: string;
}

interface Hurriable {
  /** The host may hold frames back and write many at once. Waking the grader for each costs more than a call does. */
  readonly hurried: boolean;
}

export interface LoadRequest extends Hurriable {
  readonly op: "load";
  readonly instants: Readonly<Record<string, number>>;
  readonly stubs: Readonly<Record<string, Stub>>;
  readonly marker?: string;
  readonly world?: Json;
  readonly serve?: LoadOptions["serve"];
  readonly script: boolean;
  readonly trace: boolean;
  readonly realTime: boolean;
  /** Top-level statements that never end. */
  readonly stopBefore: readonly string[];
  /** The host's own notes from the first load, kept by the grader because a host may be restarted. */
  readonly plan?: Json;
}

export interface CallRequest extends Hurriable {
  readonly op: "call";
  readonly name: string;
  readonly driver: boolean;
  readonly calls: readonly (readonly Json[])[];
}

/** Loads and calls that need not wait for each other's answers. */
export interface SeriesRequest extends Hurriable {
  readonly op: "series";
  readonly requests: readonly (LoadRequest | CallRequest)[];
}

export type WorkRequest = LoadRequest | CallRequest | SeriesRequest;

export type HostRequest =
  StartRequest | WorkRequest | { readonly op: "reply"; readonly id: number; readonly value: Json };

const json = v.custom<Json>(() => true);
const label = v.pipe(v.string(), v.maxLength(5000));
const optional = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
const place = optional(
  v.object({ file: label, line: v.pipe(v.number(), v.integer(), v.minValue(1)), code: v.optional(label) }),
);

const studentError = v.object({
  kind: v.picklist(["syntax", "indentation", "encoding", "import", "assertion", "input", "other"]),
  name: label,
  message: label,
  at: place,
  culprit: v.optional(label),
});

const nameState = v.variant("state", [
  v.object({ state: v.literal("found"), at: place }),
  v.object({ state: v.literal("unusable"), actualType: label }),
  v.object({ state: v.picklist(["absent", "unreached"]) }),
]);

const toolCall = v.object({ name: label, arguments: json, at: place, from: place });

const incident = v.variant("kind", [
  v.object({ kind: v.literal("needed"), error: studentError }),
  v.object({ kind: v.literal("absent-import"), module: label, at: place }),
  v.object({ kind: v.literal("reached-inside"), at: place }),
  v.object({ kind: v.literal("unset-variable"), name: label, known: v.array(label), at: place }),
  v.object({ kind: v.literal("refused-address"), address: label, at: place }),
]);

const loaded = v.object({
  type: v.literal("loaded"),
  ending: v.variant("kind", [
    v.object({ kind: v.picklist(["finished", "exited", "stalled"]) }),
    v.object({ kind: v.literal("threw"), error: studentError }),
  ]),
  names: v.record(v.string(), nameState),
  assertion: optional(v.object({ error: studentError, early: v.boolean() })),
  passedOver: v.optional(v.array(v.object({ what: v.picklist(["cell", "statement"]), error: studentError }))),
  printed: v.string(),
  shadows: v.array(label),
  misencoded: v.array(label),
  plan: v.optional(json),
  reload: v.optional(v.boolean()),
});

const FRAMES = [
  v.object({
    type: v.literal("returned"),
    value: json,
    at: place,
    fieldsAt: v.optional(v.record(label, place)),
    caught: optional(studentError),
    unreachable: place,
  }),
  v.object({ type: v.literal("incident"), incident }),
  v.object({ type: v.literal("entered"), call: toolCall, background: v.boolean() }),
  v.object({ type: v.literal("step"), place: label }),
  loaded,
  v.object({ type: v.literal("threw"), error: studentError }),
  v.object({ type: v.literal("exited"), at: place }),
  // Without an id, it gets no reply.
  v.object({ type: v.literal("ask"), id: v.optional(v.number()), service: label, payload: json }),
  v.object({ type: v.literal("failed"), reason: v.string() }),
  v.object({ type: v.literal("ready") }),
  v.object({ type: v.literal("marked") }),
  v.object({ type: v.literal("unsettled") }),
] as const;

// A `variant` would write an issue for each type that a frame is not of.
const BY_TYPE = new Map<unknown, (typeof FRAMES)[number]>(FRAMES.map((each) => [each.entries.type.literal, each]));

export type Frame = v.InferOutput<(typeof FRAMES)[number]>;
export type LoadedFrame = v.InferOutput<typeof loaded>;
export type { FixedStub, NameState, Stub, StudentError, ToolCall } from "../observations.ts";

export function asFrame(value: unknown): Frame | undefined {
  const schema = isJsonObject(value) ? BY_TYPE.get(value.type) : undefined;
  const result = schema && v.safeParse(schema, value);
  return result?.success ? result.output : undefined;
}
