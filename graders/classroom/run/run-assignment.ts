// Grades one assignment of a class into its folder.
import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";
import { LEDGER } from "../decisions/ledger.ts";
import type { Overrides, Subject } from "../decisions/overrides.ts";
import { digestOf } from "../folder/digest.ts";
import { Folder, refuseForeign } from "../folder/folder.ts";
import { keepGradebook } from "../folder/kept-gradebook.ts";
import { type OverridesFile, RUN_RECORD, type Shard, shardName } from "../folder/run-record.ts";
import { type Roster, uploadName } from "../gradebook/index.ts";
import { KeptResults, migrate } from "../results/kept-results.ts";
import type { Published } from "../results/publish.ts";
import type { Download } from "../types.ts";
import type { BatchOptions } from "./batch-options.ts";
import { termsOf } from "./fingerprints.ts";
import { gradeClass } from "./grade-class.ts";
import { filesOf, noteWork, readFiles, takeIn } from "./run-decisions.ts";
import { isInShard, type Place, seatClass } from "./seats.ts";
import { apartFrom, contained, described, downloadOptions, type Setup } from "./setup.ts";
import { forgetShard, saveShard } from "./shard-terms.ts";
import { tasksFor, withEarlierChoices } from "./tasks.ts";
import { withTemporaryFolder } from "./temporary.ts";

export interface Run {
  readonly given: BatchOptions;
  readonly out: string;
  readonly setup: Setup;
  readonly download: Download;
  readonly roster?: Roster;
  /** Overrides files that the course remembers. */
  readonly inherited?: readonly OverridesFile[];
  /** Throws where the download has changed. */
  confirmDownload(): void;
}

export interface AssignmentRun extends Published {
  readonly out: string;
  /** Hand-ins that had their report from an earlier run. */
  readonly reused: number;
  /** What has become of decisions, and the like. */
  readonly notices: readonly Text[];
}

/** A run whose inputs have all been read. */
export interface PlannedRun extends Run {
  readonly subject: Subject;
  readonly everyone: readonly Place[];
  readonly overridesFiles: readonly OverridesFile[];
  readonly overrides: readonly Overrides[];
}

export const namedOverrides = ({ overrides, rosterEncoding }: BatchOptions): OverridesFile[] =>
  overrides === undefined ? [] : [{ path: resolve(overrides), encoding: rosterEncoding }];

/** Finds all that can be wrong with the inputs, before anything is graded. */
export async function plan(run: Run): Promise<PlannedRun> {
  const { given, out, setup, download, roster } = run;
  refuseForeign(out, (path) => RUN_RECORD.read(path));
  const record = RUN_RECORD.read(out);
  if (record && !record.overridesFiles) await Folder.hold(out, "write", migrate);
  const earlier = RUN_RECORD.read(out);
  const { shard } = given;
  if (shard && earlier && (earlier.shard && shardName(earlier.shard)) !== shardName(shard))
    throw holdsAnotherPart(out, shard);
  const assignment = described(setup);
  const subject = { ...assignment, course: setup.course?.assignments };
  const everyone = seatClass(download.handIns, roster, assignment);
  const named = namedOverrides(given);
  const overridesFiles = filesOf(
    earlier?.lesson === subject.lesson ? earlier.overridesFiles : [],
    run.inherited,
    named,
  );
  const overrides = await readFiles(overridesFiles, named[0]?.path, subject);
  takeIn(
    out,
    earlier,
    overrides,
    subject,
    everyone.map(({ seat }) => seat.row),
  );
  return { ...run, subject, everyone, overridesFiles, overrides };
}

export function runAssignment(planned: PlannedRun): Promise<AssignmentRun> {
  return Folder.hold(planned.out, "run", (folder) => gradeInto(folder, planned));
}

async function gradeInto(folder: Folder, planned: PlannedRun): Promise<AssignmentRun> {
  const { given, out, download, roster, everyone, overrides } = planned;
  const { shard, jobs = availableParallelism() } = given;
  const seed = given.seed ?? RUN_RECORD.read(out)?.seed ?? randomInt(1, 2 ** 31);
  const replacements = [...overrides.flatMap((file) => file.overrides), ...(LEDGER.read(out)?.decisions ?? [])].flatMap(
    ({ ruling }) => (ruling.kind === "replacement" ? ruling.path : []),
  );
  const hide = [
    ...new Set([
      ...(given.roster ? [resolve(given.roster)] : []),
      ...overrides.map(({ path }) => path),
      ...replacements,
    ]),
  ];
  const setup = {
    ...planned.setup,
    settings: { ...planned.setup.settings, seed, hide },
    options: { ...planned.setup.options, seed },
  };
  const sandboxed = given.sandbox !== false;
  const options = await contained(setup, out, sandboxed);
  const terms = await termsOf(options, apartFrom(setup, setup.course ? given.out : out));

  const { history, notices } = await Folder.hold(out, "write", (held) => begin(held, planned, seed));
  const places = everyone.filter((place) => !shard || isInShard(place, shard));
  const { tasks, seatsWith } = tasksFor(places, history, downloadOptions(setup, out));
  const kept = new KeptResults(out);
  let reused = 0;
  const attempts = await withTemporaryFolder(out, (temporaryFolder) =>
    gradeClass(tasks, {
      setup,
      terms,
      jobs,
      sandboxed,
      folder,
      reports: kept.reports,
      options: { ...options, temporaryFolder },
      onProgress(progress) {
        reused = progress.reused;
        given.onProgress?.(progress);
      },
    }),
  );
  planned.confirmDownload();

  const published = await Folder.hold(out, "write", async (held) => {
    const seats = withEarlierChoices(seatsWith(attempts), out);
    await noteWork(held, seats);
    return kept.replaceClass(held, {
      assignment: { ...described(setup), seed, sandboxed, strays: download.strays, hasRoster: roster !== undefined },
      late: setup.assignment?.late,
      layout: download.layout,
      settings: setup.settings,
      gradebook: roster?.target && (await keepGradebook(held, roster)),
      seats,
    });
  });
  if (shard) {
    const decided = overrides
      .flatMap((file) => file.overrides)
      .map((each) => ({ ...each, ruling: { ...each.ruling, path: undefined } }));
    const rules = [planned.subject.manual, setup.assignment?.due, setup.assignment?.late];
    const same = [everyone.map(({ seat }) => seat), decided, rules, roster?.sheet.source, roster?.target];
    await saveShard(folder, { terms: { ...terms, class: digestOf(same) } });
  }
  return { ...published, out, reused, notices };
}

/** The record comes before every other write, so that whatever is left of a run is known to be one. */
async function begin(
  folder: Folder,
  { given: { shard }, subject, overridesFiles, overrides, everyone, roster }: PlannedRun,
  seed: number,
) {
  const earlier = RUN_RECORD.read(folder.path);
  const { history, notices } = takeIn(
    folder.path,
    earlier,
    overrides,
    subject,
    everyone.map(({ seat }) => seat.row),
  );
  const upload = roster?.target && !shard ? uploadName(roster) : undefined;
  // It would have the old grades, and look ready to upload.
  if (earlier?.upload && earlier.upload !== upload) folder.remove(earlier.upload);
  const saveHistory = async () => (history.length > 0 ? LEDGER.save(folder, { decisions: history }) : undefined);
  // Decisions about another lesson are withdrawn before the record stops naming it.
  const recovered = [
    earlier && (await saveHistory()),
    await RUN_RECORD.save(folder, { lesson: subject.lesson, seed, shard, overridesFiles, upload }),
    await saveHistory(),
  ];
  forgetShard(folder);
  return { history, notices: [...recovered.flatMap((each) => each ?? []), ...notices] };
}

function holdsAnotherPart(out: string, shard: Shard): GraderError {
  const name = shardName(shard);
  return new GraderError(
    text(
      `${out} holds a run that is not shard ${name}. Give each shard its own --out.`,
      `${out} 中已有的评分结果不属于分片 ${name}。请为每个分片指定各自的 --out。`,
      `${out} 中已有的評分結果不屬於分片 ${name}。請為每個分片指定各自的 --out。`,
    ),
  );
}
