import type { Command } from "commander";
import { text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { EXIT } from "../exit-codes.ts";
import { type CourseFlags, chosenLang, configOf, example, langOption, pythonOption } from "../options.ts";

const STATES = {
  ok: text("ok", "正常", "正常"),
  problem: text("PROBLEM", "有问题", "有問題"),
  optional: text("optional", "可选", "選用"),
};
const READY = text("This computer is ready to grade.", "这台电脑已经可以评分了。", "這台電腦已經可以評分了。");
const NOT_READY = text(
  "Mend what is marked PROBLEM, then run this again.",
  "请先解决标有“有问题”的项目，然后再运行一次。",
  "請先解決標有「有問題」的項目，然後再執行一次。",
);

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check that this computer has what the grader needs")
    .addOption(pythonOption())
    .addOption(langOption())
    .addHelpText("after", example("doctor", "doctor --python .venv/bin/python --lang zh-CN"))
    .action(doctor);
}

async function doctor(flags: CourseFlags): Promise<void> {
  const [{ diagnose }, { pythonOf }] = await Promise.all([
    import("../../runtime/doctor.ts"),
    import("../../grade/chosen-paths.ts"),
  ]);
  const lang = chosenLang(flags);
  const diagnoses = await diagnose({ python: pythonOf(flags, configOf(flags)) });
  const isReady = diagnoses.every(({ state }) => state !== "problem");
  const lines = diagnoses.map(
    ({ subject, state, detail }) => `[${STATES[state][lang]}] ${subject[lang]}: ${visible(detail[lang])}\n`,
  );
  process.stdout.write(`${lines.join("")}\n${(isReady ? READY : NOT_READY)[lang]}\n`);
  process.exitCode = isReady ? EXIT.passed : EXIT.notGraded;
}
