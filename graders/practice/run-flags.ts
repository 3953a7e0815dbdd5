import * as v from "valibot";
import { LANGS } from "../base/text.ts";

/** The flags of `grade` that a replay must be given again. */
export const runFlagsSchema = v.partial(
  v.object({
    lesson: v.string(),
    config: v.union([v.string(), v.literal(false)]),
    seed: v.number(),
    lang: v.picklist(LANGS),
    python: v.string(),
    nodeModules: v.string(),
    timeScale: v.number(),
    sandbox: v.boolean(),
    hidden: v.boolean(),
  }),
);
export type RunFlags = v.InferOutput<typeof runFlagsSchema>;

/** These flags alone, out of all that a command was given. */
export const runFlagsIn = (flags: RunFlags): RunFlags => v.parse(runFlagsSchema, flags);

export function asArguments(flags: RunFlags): string[] {
  return Object.entries(runFlagsIn(flags)).flatMap(([key, value]) => {
    const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (typeof value === "boolean") return value ? `--${name}` : `--no-${name}`;
    return value === undefined ? [] : [`--${name}`, String(value)];
  });
}
