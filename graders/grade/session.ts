import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Text } from "../base/text.ts";
import { chooseExternal } from "../external/allowed.ts";
import type { Finding, Grading, Rubric } from "../kit/check.ts";
import { type Lesson, starterSources } from "../lesson/lesson.ts";
import { HostedRunner } from "../runtime/hosted/hosted-runner.ts";
import { limitsOf } from "../runtime/patience.ts";
import type { Loaded, Runner } from "../runtime/program.ts";
import type { RunSettings } from "../runtime/settings.ts";
import { type Entry, findEntry } from "../runtime/submission/entry.ts";
import { openSubmission } from "../runtime/submission/submission.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";
import { entryProblem } from "./entry-problems.ts";
import { createGrading } from "./grading.ts";
import { loadProblem } from "./load-problems.ts";
import { loadNotes, starterNote, TRUNCATED_NOTE } from "./notes.ts";
import { refuseMissingPackage } from "./packages.ts";

export interface SessionOptions extends RunSettings {
  readonly lesson: Lesson;
  readonly rubric: Rubric;
  readonly seed: number;
  /** The kinds of submission that are allowed besides source. */
  readonly programs?: readonly ProgramKind[];
}

/** A submission that is ready for checks, or the reason why it never will be. */
export type Session = { readonly entry?: Pick<Entry, "file" | "isStarter">; readonly notes: readonly Text[] } & (
  | {
      readonly kind: "ready";
      readonly grading: Grading;
      readonly loaded: Loaded;
      /** Runs a lesson's code other than a check. It throws if that needs a seam which the program lacks. */
      watch<T>(work: () => Promise<T>): Promise<T>;
    }
  | { readonly kind: "unrunnable"; readonly finding: Finding }
);

/** Finds the submission's entry and loads it. Whatever `use` does, no process and no file is left afterwards. */
export async function withSession<T>(
  path: string,
  options: SessionOptions,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { lesson, programs = [] } = options;
  const { names, limits, entry: stem } = lesson.manifest;
  const submission = openSubmission(path);
  const sought = { stem, defines: names[0].name, starters: starterSources(lesson) };
  const search = findEntry(submission, sought);
  const notes = submission.truncated ? [TRUNCATED_NOTE] : [];
  const program = programs.length > 0 && chooseExternal(submission, programs, search, sought);
  if (program) {
    const [{ withExternal }, { gradedAs }] = await Promise.all([
      import("../external/open-external.ts"),
      import("../external/messages.ts"),
    ]);
    const common = { entry: { file: program.file, isStarter: false }, notes: [gradedAs(program), ...notes] };
    return withExternal(submission, program, options, (opened) => {
      if (opened.kind === "unrunnable") return use({ ...common, ...opened });
      const rubric = { ...options.rubric, checks: { ...options.rubric.checks, ...opened.checks } };
      return use({ ...common, ...opened, grading: createGrading(opened.subject, { ...options, rubric }) });
    });
  }
  if (search.kind !== "found")
    return use({ kind: "unrunnable", finding: entryProblem(search, submission, sought, programs), notes });

  const { entry } = search;
  if (entry.isStarter) notes.push(starterNote(entry.file));
  const driverPath = join(lesson.folder, entry.language.driverFile);
  const driver = existsSync(driverPath) ? readFileSync(driverPath, "utf8") : undefined;
  const contract = { names, driver, limits: limitsOf(limits) };
  const runner = new HostedRunner(submission, entry, contract, options);
  try {
    // A fault in it comes again in the check that needs its work, and is reported from there.
    const preparing = setImmediate()
      .then(() => options.rubric.prepare?.(options.seed))
      .catch(() => {});
    const [loaded] = await Promise.all([firstLoad(runner, options.rubric), preparing]);
    if (!entry.isStarter) refuseMissingPackage(loaded.ending, lesson);
    if (!loaded.ok)
      return await use({ kind: "unrunnable", finding: loadProblem(loaded, sought.defines), entry, notes });
    const grading = createGrading(
      {
        language: entry.language.id,
        names: loaded.names,
        hasSeams: true,
        carries: () => true,
        load: (each) => runner.load(each),
        tryRounds: (rounds) => runner.tryRounds(rounds),
      },
      options,
    );
    return await use({
      kind: "ready",
      grading,
      loaded,
      watch: (work) => work(),
      entry,
      notes: [...notes, ...loadNotes(loaded)],
    });
  } finally {
    await runner.close();
  }
}

async function firstLoad(runner: Runner, { defaults = {} }: Rubric): Promise<Loaded> {
  const { loaded } = await runner.load(defaults);
  if (!loaded.assertion?.early) return loaded;
  // An assertion that fails before the names exist is forgiven only if the grader's own instant is to blame.
  const { assertion } = (await runner.load({ ...defaults, instants: {} })).loaded;
  return assertion?.early ? { ...loaded, ok: false, ending: { kind: "threw", error: assertion.error } } : loaded;
}
