// What a host's worker and the grader say to each other, around the protocol's lines. All of it is JSON.
import * as v from "valibot";

export type ToWorker =
  /** Files are in base64, by their path in the submission. */
  | { readonly kind: "open"; readonly files: Readonly<Record<string, string>>; readonly folder: string }
  | { readonly kind: "line"; readonly line: string };

/** A file's bytes in base64, true for a folder or a link, false for what is gone. */
const change = v.tuple([v.string(), v.union([v.string(), v.boolean()])]);
const LACKS = ["threads", "processes", "sockets", "signals", "stack", "waiting", "module"] as const;

const fromWorker = v.variant("kind", [
  v.object({ kind: v.literal("lines"), text: v.string() }),
  v.object({ kind: v.literal("changes"), changes: v.array(change) }),
  v.object({
    kind: v.literal("lack"),
    lack: v.object({ kind: v.picklist(LACKS), name: v.optional(v.pipe(v.string(), v.maxLength(200))) }),
  }),
  v.object({ kind: v.literal("ended"), complaint: v.string() }),
]);

export type FromWorker = v.InferOutput<typeof fromWorker>;
export type Change = v.InferOutput<typeof change>;
export type WorkerLack = Extract<FromWorker, { kind: "lack" }>["lack"];

/** The worker also runs the student's code, so nothing that it says is taken on trust. */
export function asMessage(value: unknown): FromWorker | undefined {
  const result = v.safeParse(fromWorker, value);
  return result.success ? result.output : undefined;
}
