import * as v from "valibot";
import { GraderError } from "../base/errors.ts";
import { LANGS, text } from "../base/text.ts";
import type { GradeOptions as Settled } from "../grade/grade.ts";
import { settle } from "../grade/settings.ts";
import { findConfig, readConfig } from "../lesson/config.ts";
import type { BatchOptions, GradeOptions } from "./types.ts";

const path = v.pipe(v.string(), v.nonEmpty());
const integer = v.pipe(v.number(), v.safeInteger());

const COMMON = {
  lesson: v.optional(path),
  config: v.optional(v.union([path, v.literal(false)])),
  seed: v.optional(integer),
  lang: v.optional(v.picklist(LANGS)),
  python: v.optional(path),
  nodeModules: v.optional(path),
  timeScale: v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0))),
  sandbox: v.optional(v.boolean()),
  runtime: v.optional(v.picklist(["process", "browser"])),
};

// Callers in plain JavaScript have no types, and a misspelt `sandbox` must not go unnoticed.
const GRADE = v.object({ path, options: v.strictObject(COMMON) });
const BATCH = v.object({
  input: path,
  options: v.strictObject({
    ...COMMON,
    out: path,
    jobs: v.optional(integer),
    zipEncoding: v.optional(v.string()),
    roster: v.optional(path),
    rosterEncoding: v.optional(v.string()),
    column: v.optional(v.string()),
    overrides: v.optional(path),
    onProgress: v.optional(v.function()),
  }),
});

function check(schema: v.GenericSchema, given: unknown): void {
  const [issue] = v.safeParse(schema, given).issues ?? [];
  if (!issue) return;
  const name = v.getDotPath(issue);
  throw new GraderError(
    text(
      `The argument ${name} is wrong. ${issue.message}.`,
      `参数 ${name} 有误：${issue.message}`,
      `引數 ${name} 有誤：${issue.message}`,
    ),
  );
}

export const checkBatchArguments = (input: string, options: BatchOptions): void => check(BATCH, { input, options });

/** What `toolgrade grade` makes of the same flags. */
export async function settleArguments(path: string, options: GradeOptions): Promise<Settled> {
  check(GRADE, { path, options });
  const { config = findConfig("."), sandbox, runtime, ...choices } = options;
  const settled = await settle(choices, readConfig(config || undefined));
  if (runtime === "browser") {
    const { sharedBrowser } = await import("../runtime/web/chromium/open-browser.ts");
    return { ...settled, runtime: await sharedBrowser(sandbox) };
  }
  if (!sandbox) return settled;
  const { openSandbox } = await import("../runtime/sandbox/open-sandbox.ts");
  return { ...settled, sandbox: await openSandbox({ hide: [path, settled.lesson.folder] }) };
}
