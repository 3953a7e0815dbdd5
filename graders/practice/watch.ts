import { isDeepStrictEqual } from "node:util";
import type { Report } from "../schemas/report.generated.ts";
import { type Change, watchSaves } from "./saves.ts";

export interface Watch {
  readonly path: string;
  readonly config: string | undefined;
  /** Nothing is graded until the first save. */
  readonly waits?: boolean;
  grade(signal: AbortSignal): Promise<Report>;
  /** `previous` is the report that was shown before. */
  show(report: Report, previous: Report | undefined): Promise<void>;
  /** The grader could not do its work this time. The watch goes on. */
  complain(error: unknown): void;
}

/** Grades now and after every save, until `stop`. A save ends the run under way, so a mended hang costs no wait. */
export async function watchAndGrade(watch: Watch, stop: AbortSignal): Promise<void> {
  let pending: Change | undefined = watch.waits ? undefined : "code";
  let run = new AbortController();
  let wake = (): void => {};
  const unwatch = watchSaves(watch.path, watch.config, (change) => {
    if (change === "code") run.abort();
    pending = pending === "code" ? pending : change;
    wake();
  });
  stop.addEventListener("abort", () => {
    unwatch();
    run.abort();
    wake();
  });
  let previous: Report | undefined;
  let complaint: string | undefined;
  while (!stop.aborted) {
    if (!pending) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      continue;
    }
    // Our own output may be one of the other files, so a change of those is shown only if it changes the outcome.
    const isWanted = pending === "code";
    pending = undefined;
    run = new AbortController();
    try {
      const report = await watch.grade(run.signal);
      if (run.signal.aborted || (!isWanted && complaint === undefined && isDeepStrictEqual(report, previous))) continue;
      await watch.show(report, previous);
      [previous, complaint] = [report, undefined];
    } catch (error) {
      if (run.signal.aborted || (!isWanted && complaint === String(error))) continue;
      complaint = String(error);
      watch.complain(error);
    }
  }
}
