import { beforeAll, describe, expect, test } from "vitest";
import type { Sandbox } from "../../../graders/runtime/process/launch.ts";
import { openSandbox } from "../../../graders/runtime/sandbox/open-sandbox.ts";
import type { Report } from "../../../graders/schemas/report.generated.ts";
import { checkIn, grade, notPassed } from "../../support/grading.ts";
import { hasSandbox } from "../../support/sandbox.ts";
import { BOTH, countProcessesWith, rightBut } from "./contained.ts";
import { HOSTILE, SLEEP } from "./hostile.ts";

describe.skipIf(!hasSandbox).each(BOTH)("a hostile submission in %s", (language) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox();
  });
  const contained = (code: string): Promise<Report> => grade(rightBut(language, code), {}, { sandbox });
  const nothing = language === "python" ? "pass" : "";

  test.each(Object.entries(HOSTILE))(
    "%s gets a report, and its neighbour the grade that it gets alone",
    async (_, act) => {
      const [report, neighbour] = await Promise.all([contained(act[language]), contained(nothing)]);
      expect(notPassed(report)).toEqual(act.costs ? ["malformed-requests"] : []);
      if (act.costs) expect(checkIn(report, "malformed-requests").counterexample?.request).toBe("[]");
      expect(neighbour.score).toBe(100);
      await expect.poll(() => countProcessesWith(SLEEP), { timeout: 10_000 }).toBe(0);
    },
  );

  test("right work is not timed out among eight jobs, half of which spin", async () => {
    const spin = HOSTILE["an endless loop"]?.[language] ?? "";
    const reports = await Promise.all([spin, spin, spin, spin, nothing, nothing, nothing, nothing].map(contained));
    expect(reports.map(({ passed }) => passed)).toEqual([false, false, false, false, true, true, true, true]);
  });
});
