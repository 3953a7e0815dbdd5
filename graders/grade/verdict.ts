import * as v from "valibot";
import { type Verdict, withTexts } from "../kit/check.ts";

const TEXT = "write it as a string, or with text(en, zhCN, zhTW)";
const message = v.object({ en: v.string(TEXT), "zh-CN": v.string(TEXT), "zh-TW": v.string(TEXT) }, TEXT);
const cases = v.pipe(v.number(), v.integer(), v.minValue(0));

const finding = v.object({
  mistake: v.string(),
  problem: message,
  hint: v.optional(message),
  location: v.optional(v.object({ file: v.string(), line: v.number() })),
  field: v.optional(v.string()),
  example: v.optional(
    v.object({
      steps: v.array(v.string()),
      expected: message,
      answer: v.optional(v.object({ outcome: v.object({ kind: v.string() }), toolCalls: v.array(v.unknown()) })),
      actual: v.optional(message),
      setupText: v.optional(message),
      transcript: v.optional(v.array(v.object({ speaker: message, text: v.string() }))),
    }),
  ),
  alsoOn: v.optional(v.array(v.string())),
});

const verdict = v.variant(
  "status",
  [
    v.object({ status: v.literal("pass"), cases }),
    v.object({ status: v.picklist(["fail", "blocked", "skipped"]), cases, finding }),
  ],
  "return verdict(…), blocked(…) or skipped(…)",
);

/** An instructor's checks.ts is compiled without being type-checked, so what a check returns may be anything. */
export function asVerdict(returned: unknown): Verdict {
  const written = withTexts<unknown>(returned);
  const [issue] = v.safeParse(verdict, written, { abortEarly: true }).issues ?? [];
  if (!issue) return written as Verdict;
  throw new Error(`the check's ${v.getDotPath(issue) ?? "result"} is ${issue.received}: ${issue.message}`);
}
