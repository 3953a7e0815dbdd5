import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Text } from "../base/text.ts";
import type { ChosenExternal } from "../external/allowed.ts";
import type { Finding, Grading, Rubric } from "../kit/check.ts";
import { HostedRunner } from "../runtime/hosted/hosted-runner.ts";
import type { Lack } from "../runtime/hosted/runtime.ts";
import type { Incident } from "../runtime/observations.ts";
import { limitsOf } from "../runtime/patience.ts";
import type { Loaded, LoadOptions, Program, Runner } from "../runtime/program.ts";
import { besideFile, type RunSettings } from "../runtime/settings.ts";
import type { Entry } from "../runtime/submission/entry.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";
import { entryProblem } from "./entry-problems.ts";
import { createGrading, type GradingOptions } from "./grading.ts";
import { loadProblem } from "./load-problems.ts";
import { lackInWords } from "./needs-computer.ts";
import { loadNotes, starterNote } from "./notes.ts";
import { findWork, type Work } from "./work.ts";

export interface SessionOptions extends RunSettings, GradingOptions {
  /** The kinds of external program that are allowed besides source. */
  readonly programs?: readonly ProgramKind[];
}

/** What has been seen of a run so far. */
export interface RunFacts {
  readonly incidents?: readonly Incident[];
  readonly isCutOff: boolean;
  readonly lack?: Lack;
}

/** A submission that is ready for checks, or the reason why it never will be. */
export type Session = {
  readonly file?: string;
  /** Absent for an external program, and where nothing was found. */
  readonly entry?: Entry;
  readonly notes: readonly Text[];
  readonly run?: RunFacts;
} & (
  | {
      readonly kind: "ready";
      readonly grading: Grading;
      readonly loaded: Loaded;
      /** Runs a lesson's code other than a check. It throws if that needs a seam which the program lacks. */
      watch<T>(work: () => Promise<T>): Promise<T>;
    }
  | { readonly kind: "unrunnable"; readonly finding: Finding; readonly loaded?: Loaded }
);

type Use<T> = (session: Session) => Promise<T>;

/** With the likeliest entry of a file or folder. */
export async function withSession<T>(path: string, options: SessionOptions, use: Use<T>): Promise<T> {
  const work = findWork(path, options.lesson, options.programs);
  return withSessionOf(work, work.entries[0], options, use);
}

/** Loads one candidate. Whatever `use` does, no process and no file is left afterwards. */
export async function withSessionOf<T>(
  work: Work,
  entry: Entry | undefined,
  options: SessionOptions,
  use: Use<T>,
): Promise<T> {
  const { lesson, programs = [] } = options;
  const { submission, sought, external } = work;
  if (external && options.runtime?.name === "browser") {
    const lack = { kind: "program", name: external.file } as const;
    const finding = { mistake: "needs-computer", problem: lackInWords(lack) };
    return use({ kind: "unrunnable", file: external.file, finding, notes: [], run: { isCutOff: false, lack } });
  }
  if (external) return withExternalSession(work, external, options, use);
  if (!entry) return use({ kind: "unrunnable", finding: entryProblem(work, submission, sought, programs), notes: [] });

  const driverPath = join(options.rubric.driverFolder ?? lesson.folder, entry.language.driverFile);
  const driver = existsSync(driverPath) ? readFileSync(driverPath, "utf8") : undefined;
  const { names, limits } = lesson.manifest;
  const runnerWith = (files: LoadOptions["files"]): HostedRunner =>
    new HostedRunner(
      submission,
      entry,
      { names, driver, limits: limitsOf(limits) },
      { ...options, overlay: { ...options.overlay, ...besideFile(entry.runs, { ...options.rubric.files, ...files }) } },
    );
  const runner = runnerWith({});
  let apart: HostedRunner | undefined;
  const load = async (each: LoadOptions): Promise<Program> => {
    await apart?.close();
    apart = each.files && runnerWith(each.files);
    return (apart ?? runner).load(each);
  };
  try {
    // A fault in it comes again in the check that needs its work, and is reported from there.
    const preparing = new Promise((started) => (globalThis.setImmediate ?? setTimeout)(started))
      .then(() => options.rubric.prepare?.(options.seed))
      .catch(() => {});
    const [loaded] = await Promise.all([firstLoad(runner, options.rubric), preparing]);
    // A zero is given only on a machine that could have loaded a right program.
    if (!loaded.ok && loaded.ending.kind !== "finished" && !runner.lack) await runner.proveHost();
    const notes = [...(entry.isStarter ? [starterNote(entry.file)] : []), ...loadNotes(loaded)];
    const common = { file: entry.file, entry, loaded, notes, run: runner };
    if (!loaded.ok) return await use({ ...common, kind: "unrunnable", finding: loadProblem(loaded, sought.defines) });
    const grading = createGrading(
      {
        language: entry.language.id,
        names: loaded.names,
        sources: entry.parts,
        hasSeams: true,
        carries: () => true,
        load,
        tryRounds: async (rounds) => (rounds.some((each) => each.options.files) ? undefined : runner.tryRounds(rounds)),
      },
      { ...options, lackFor: (need) => options.runtime?.lackFor(need, entry.language) },
    );
    return await use({ ...common, kind: "ready", grading, watch: (lessonsCode) => lessonsCode() });
  } finally {
    await apart?.close();
    await runner.close();
  }
}

async function withExternalSession<T>(
  { submission }: Work,
  external: ChosenExternal,
  options: SessionOptions,
  use: Use<T>,
): Promise<T> {
  const [{ withExternal }, { gradedAs }] = await Promise.all([
    import("../external/open-external.ts"),
    import("../external/messages.ts"),
  ]);
  const common = { file: external.file, notes: [gradedAs(external)] };
  return withExternal(submission, external, options, (opened) => {
    if (opened.kind === "unrunnable") return use({ ...common, ...opened });
    const rubric = { ...options.rubric, checks: { ...options.rubric.checks, ...opened.checks } };
    return use({ ...common, ...opened, grading: createGrading(opened.subject, { ...options, rubric }) });
  });
}

async function firstLoad(runner: Runner, { defaults = {} }: Rubric): Promise<Loaded> {
  const { loaded } = await runner.load(defaults);
  if (!loaded.assertion?.early) return loaded;
  // An assertion that fails before the names exist is forgiven only if the grader's own instant is to blame.
  const { assertion } = (await runner.load({ ...defaults, instants: {} })).loaded;
  return assertion?.early ? { ...loaded, ok: false, ending: { kind: "threw", error: assertion.error } } : loaded;
}
