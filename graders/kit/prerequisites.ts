// Applies what the manifest says that a check waits for and needs.
import { listClauses, type Text, text } from "../base/text.ts";
import type { NameState } from "../runtime/observations.ts";
import type { CheckSpec, Need } from "../schemas/manifest.generated.ts";
import { blocked, type Finding, type Grading, skipped, type Verdict } from "./check.ts";

export const NEEDS: Readonly<Record<Need, Text>> = {
  instant: text("setting the program's clock", "设定程序的时刻", "設定程式的時刻"),
  tool: text("watching or replacing a tool", "观察或替换工具", "觀察或替換工具"),
  marker: text("planting a function in the program", "在程序里预先放入函数", "在程式裡預先放入函式"),
  script: text("running the program as a script", "把程序当作脚本运行", "把程式當作指令碼執行"),
  driver: text("reaching names inside the program", "访问程序内部的名称", "存取程式內部的名稱"),
  threads: text("running the program on several threads", "在多个线程上运行程序", "在多個執行緒上執行程式"),
};

export const seenOnlyFromOutside = (need: Text): Text =>
  text(
    `This can't be judged for a program that is seen only from outside: it takes ${need.en}.`,
    `只能从外部观察这个程序，因此无法评判这一项：它需要${need["zh-CN"]}。`,
    `只能從外部觀察這個程式，因此無法評判這一項：它需要${need["zh-TW"]}。`,
  );

/** The verdict of a check that can't be run yet, or ever. */
export async function unmetPrerequisite(
  { needs: [need] = [], after = [], names = [] }: Pick<CheckSpec, "after" | "names" | "needs">,
  grading: Grading,
): Promise<Verdict | undefined> {
  if (need && !grading.hasSeams) return skipped({ mistake: "no-seam", problem: seenOnlyFromOutside(NEEDS[need]) });
  for (const ids of after) {
    const waiting = await waitForAny([ids].flat(), grading);
    if (waiting) return waiting;
  }
  const missing = grading.hasSeams ? names.find((name) => grading.names[name]?.state !== "found") : undefined;
  return missing === undefined ? undefined : blocked(missingName(missing, grading.names[missing]));
}

async function waitForAny(ids: readonly string[], grading: Grading): Promise<Verdict | undefined> {
  const verdicts: Verdict[] = [];
  for (const id of ids) {
    const earlier = await grading.verdictOf(id);
    if (earlier?.status === "pass" || earlier?.unblocks) return undefined;
    verdicts.push(earlier);
  }
  // Nothing that the student mends would unblock a check that waits only for skipped ones.
  return verdicts.every((each) => each?.status === "skipped") ? verdicts[0] : blocked(waitingFor(grading, ids));
}

export function waitingFor(grading: Grading, ids: readonly string[]): Finding {
  const titles = quotedTitles(grading, ids);
  return {
    mistake: `waits-for-${ids.join("-or-")}`,
    problem: text(
      `This builds on ${titles.en}. Mend that first.`,
      `这一项以${titles["zh-CN"]}为基础，请先通过它。`,
      `這一項以${titles["zh-TW"]}為基礎，請先通過它。`,
    ),
  };
}

/** The same for `explain`, a sentence each. */
export function prerequisitesInWords(
  { after = [], names = [], needs = [] }: Pick<CheckSpec, "after" | "names" | "needs">,
  titleOf: Grading["titleOf"],
): Text[] {
  const waits = after.map((ids) => {
    const titles = quotedTitles({ titleOf }, [ids].flat());
    return text(
      `It is judged once the plainest case of ${titles.en} works.`,
      `${titles["zh-CN"]}最简单的情形能运行之后，才评这一项。`,
      `${titles["zh-TW"]}最簡單的情況能運作之後，才評這一項。`,
    );
  });
  const defined = text(
    `The program must define ${names.join(" and ")}.`,
    `程序必须定义 ${names.join(" 和 ")}。`,
    `程式必須定義 ${names.join(" 與 ")}。`,
  );
  const taken = listClauses(...needs.map((need) => NEEDS[need]));
  const limit =
    taken &&
    text(
      `It is skipped for a program that is seen only from outside, since it takes: ${taken.en}.`,
      `对只能从外部观察的程序会跳过这一项，因为它需要：${taken["zh-CN"]}。`,
      `對只能從外部觀察的程式會略過這一項，因為它需要：${taken["zh-TW"]}。`,
    );
  return [...waits, ...(names.length > 0 ? [defined] : []), ...(limit ? [limit] : [])];
}

export function quotedTitles(grading: Pick<Grading, "titleOf">, ids: readonly string[]): Text {
  const titles = ids.map((id) => grading.titleOf(id));
  return text(
    titles.map((title) => `"${title.en}"`).join(" or "),
    titles.map((title) => `“${title["zh-CN"]}”`).join("或"),
    titles.map((title) => `「${title["zh-TW"]}」`).join("或"),
  );
}

export function missingName(name: string, state: NameState | undefined): Finding {
  if (state?.state === "unusable") {
    return {
      mistake: `unusable-${name}`,
      problem: text(
        `The top-level name ${name} holds a value of type ${state.actualType}, which is not what the assignment asks for.`,
        `顶层名称 ${name} 的值是 ${state.actualType} 类型，与作业要求不符。`,
        `頂層名稱 ${name} 的值是 ${state.actualType} 型別，與作業要求不符。`,
      ),
      hint: text(
        `Read what the assignment says ${name} is, and look for a later line that gives the name another value.`,
        `请对照作业中对 ${name} 的说明，并检查后面是否有代码给这个名称赋了别的值。`,
        `請對照作業中對 ${name} 的說明，並檢查後面是否有程式碼把這個名稱設成別的值。`,
      ),
    };
  }
  return {
    mistake: `missing-${name}`,
    problem: text(`The program has no top-level ${name}.`, `程序里没有顶层的 ${name}。`, `程式裡沒有頂層的 ${name}。`),
    hint: text(
      `The grader finds ${name} by its name. Check the spelling, and define it outside any function or class.`,
      `评分器按名称查找 ${name}。请检查拼写，并把它定义在所有函数和类之外。`,
      `評分器依名稱尋找 ${name}。請檢查拼字，並把它定義在所有函式與類別之外。`,
    ),
  };
}
