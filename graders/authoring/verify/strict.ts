// `--strict`: a known fault is charged once, and what the student is shown of it can be replayed.
import { text } from "../../base/text.ts";
import type { GradeOptions } from "../../grade/grade.ts";
import { withSession } from "../../grade/session.ts";
import type { Scenario } from "../../kit/check.ts";
import type { KnownFault } from "../faults/known-faults.ts";
import { type Found, ifAny } from "./found.ts";
import { checksWith, type Scorecard } from "./scorecard.ts";

export function chargedElsewhere({ fails }: KnownFault, card: Scorecard, { lesson }: GradeOptions): Found {
  const isWaitedFor = lesson.checks.some(({ after = [] }) => after.flat().some((id) => fails.includes(id)));
  const details = [
    ...checksWith(card, "fail").flatMap((id) => (fails.includes(id) ? [] : `${id}: fail`)),
    ...(isWaitedFor ? [] : checksWith(card, "blocked").map((id) => `${id}: blocked`)),
  ];
  return ifAny(
    details,
    text(
      "A known fault also costs checks that it does not name. Name them, or leave its rule to one check.",
      "已知的错误程序还丢了它没有指明的检查的分。请把它们列出来，或者只让一项检查负责这条规则。",
      "已知的錯誤程式還失去了它沒有指明的檢查的分數。請把它們列出來，或是只讓一項檢查負責這條規則。",
    ),
  );
}

/** Each example must show its mistake again from its steps and setup alone, in a new process and under another seed. */
export async function notReplayed(
  { base, fails }: KnownFault,
  { verdicts }: Scorecard,
  options: GradeOptions,
): Promise<Found> {
  const { rubric, seed } = options;
  const details: string[] = [];
  for (const [id, verdict] of verdicts) {
    if (verdict.status !== "fail" || !verdict.finding.example || !rubric.replay) continue;
    const { mistake, example } = verdict.finding;
    const scenario: Scenario = JSON.parse(JSON.stringify({ steps: example.steps, setup: example.setup }));
    const again = await withSession(base, { ...options, seed: seed + 1 }, async (session) =>
      session.kind === "ready" ? rubric.replay?.(session.grading, scenario) : undefined,
    );
    const shown = again?.finding?.mistake;
    // A replay shows a step's first flaw, which may be the one that another check pays for.
    if (shown === undefined || (shown !== mistake && fails.length === 1))
      details.push(`${id}: ${mistake} → ${shown ?? "pass"}`);
  }
  return ifAny(
    details,
    text(
      "The example of a failure does not show the same mistake when it is replayed.",
      "重现这个失败的例子时，没有出现同样的错误。",
      "重現這個失敗的例子時，沒有出現同樣的錯誤。",
    ),
  );
}
