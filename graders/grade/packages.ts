// What is missing on the grading machine is not the student's fault.
import { MissingPackage } from "../base/errors.ts";
import { text } from "../base/text.ts";
import type { Verdict } from "../kit/check.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { Lack } from "../runtime/hosted/runtime.ts";
import type { StudentError } from "../runtime/observations.ts";
import type { Ending, Outcome } from "../runtime/program.ts";
import type { Session } from "./session.ts";

interface Absent {
  readonly module: string;
  /** The line that imported it. */
  readonly code?: string;
}

/**
 * The failed imports that cost points, for a person to weigh. It throws where one is of a listed package, which is
 * the machine's to supply.
 */
export function missingImports(
  session: Session,
  verdicts: readonly Verdict[],
  { lesson, packages = [] }: { readonly lesson: Lesson; readonly packages?: readonly string[] },
): string[] {
  const listed = [...(lesson.manifest.packages ?? []), ...packages];
  const absents = costlyImports(session, verdicts);
  for (const absent of absents) {
    const name = listed.find((each) => isOf(absent, each));
    if (name !== undefined && session.entry) throw notInstalled(name, session.entry.language.installCommand(name));
  }
  return [...new Set(absents.map(({ module }) => module))];
}

/** A path is no package: that file is missing on a computer too. */
export function absentPackage(session: Session, verdicts: readonly Verdict[]): Lack | undefined {
  const absent = costlyImports(session, verdicts).find(({ module }) => !/^[./]/.test(module));
  return absent && { kind: "package", name: absent.module };
}

function costlyImports({ entry, loaded, run }: Session, verdicts: readonly Verdict[]): Absent[] {
  const unmet = verdicts.flatMap((each) => (each.status === "fail" || each.status === "blocked" ? [each.finding] : []));
  if (!entry || entry.isStarter || unmet.length === 0) return [];
  const answers = unmet.flatMap(({ example }) => example?.answer ?? []);
  const earnsNothing = verdicts.every(({ status }) => status !== "pass");
  const incidents = run?.incidents ?? [];
  const needed = [
    ...[loaded?.ending, ...answers.map(({ outcome }) => outcome)].flatMap(errorsOf),
    ...incidents.flatMap((each) => (each.kind === "needed" ? [each.error] : [])),
  ].flatMap(({ kind, culprit, at }) => (kind === "import" && culprit ? [{ module: culprit, code: at?.code }] : []));
  // A program may catch the error, and then exit or refuse everything. What a notebook passed over is `needed` or not.
  const isPassedOver = (module: string): boolean =>
    loaded?.passedOver?.some(({ error }) => error.culprit === module) ?? false;
  const caught = incidents.flatMap((each) =>
    earnsNothing && each.kind === "absent-import" && !isPassedOver(each.module)
      ? [{ module: each.module, code: each.at?.code }]
      : [],
  );
  return [...needed, ...caught];
}

function errorsOf(outcome: Outcome | Ending | undefined): StudentError[] {
  if (outcome?.kind === "not-loaded") return errorsOf(outcome.ending);
  if (outcome?.kind === "returned") return outcome.caught ? [outcome.caught] : [];
  return outcome?.kind === "threw" ? [outcome.error] : [];
}

/** Python names only the first part of `azure.identity` that is missing. */
function isOf({ module, code = "" }: Absent, name: string): boolean {
  return module === name || module.startsWith(`${name}/`) || (name.startsWith(`${module}.`) && code.includes(name));
}

function notInstalled(name: string, command: string): MissingPackage {
  const message = text(
    `This lesson allows the package ${name}, but it is not installed. Install it (${command}), or supply it with --python or --node-modules.`,
    `本课允许使用 ${name} 包，但它还没有安装。请安装（${command}），或用 --python、--node-modules 提供。`,
    `本課允許使用 ${name} 套件，但它還沒有安裝。請安裝（${command}），或用 --python、--node-modules 提供。`,
  );
  return new MissingPackage(message, name);
}
