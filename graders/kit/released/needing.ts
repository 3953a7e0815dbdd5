// What `after` and `names` in the manifest now say, as closures.
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { blocked, type Check, type Finding, type Grading, type Verdict } from "../check.ts";
import { missingName, quotedTitles, waitingFor } from "../prerequisites.ts";

/** Blocks a check while the program lacks one of these top-level names. */
export function needingNames(names: readonly string[], check: Check): Check {
  return async (grading) => {
    const missing = names.find((name) => grading.names[name]?.state !== "found");
    return missing === undefined ? check(grading) : blocked(missingName(missing, grading.names[missing]));
  };
}

/** Blocks a check until one of these others passes, so that a program that refuses everything earns nothing. */
export function needingAnyPass(others: readonly string[], check: Check): Check {
  return async (grading) => {
    const ids = others.filter((id) => !grading.isHidden(id));
    if (ids.length === 0 && others.length > 0) return check(grading);
    for (const id of ids) {
      if ((await grading.verdictOf(id)).status === "pass") return check(grading);
    }
    const titles = quotedTitles(grading, ids);
    return blockedIfJudgeable(check, grading, {
      mistake: "nothing-succeeds",
      problem: text(
        `No valid request succeeds yet, so a rejection would prove nothing. Mend ${titles.en} first.`,
        `目前还没有任何合法请求能成功，此时的“拒绝”说明不了问题。请先通过${titles["zh-CN"]}。`,
        `目前還沒有任何合法請求能成功，此時的「拒絕」說明不了問題。請先通過${titles["zh-TW"]}。`,
      ),
    });
  };
}

/** Blocks a check until another passes, where it could only repeat that one's failure or pass by doing nothing. */
export function needingPass(id: string, check: Check): Check {
  return async (grading) => {
    if (grading.isHidden(id) || (await grading.verdictOf(id)).status === "pass") return check(grading);
    return blockedIfJudgeable(check, grading, waitingFor(grading, [id]));
  };
}

/** A check that needs a seam is skipped whatever else is wrong, and only running it shows whether it does. */
async function blockedIfJudgeable(check: Check, grading: Grading, finding: Finding): Promise<Verdict> {
  // It may count on what it waits for, and throw.
  const unlessTheGraders = (error: unknown): undefined => {
    if (error instanceof GraderError) throw error;
    return undefined;
  };
  const tried = grading.hasSeams ? undefined : await check(grading).catch(unlessTheGraders);
  return tried?.status === "skipped" ? tried : blocked(finding);
}
