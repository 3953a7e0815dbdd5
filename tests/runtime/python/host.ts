import { onTestFinished } from "vitest";
import { HostedRunner } from "../../../graders/runtime/hosted/hosted-runner.ts";
import { type Language, languageOf } from "../../../graders/runtime/languages.ts";
import { readNotebook } from "../../../graders/runtime/notebook/notebook.ts";
import type { Answer } from "../../../graders/runtime/program.ts";
import { openSubmission } from "../../../graders/runtime/submission/submission.ts";
import { folderWith } from "../../support/grading.ts";

interface Options {
  readonly driver?: string;
  readonly python?: string;
  readonly loadSeconds?: number;
}

const NAMES = [
  { name: "run", kind: "function" },
  { name: "tool", kind: "tool" },
] as const;

/** A runner for these files, of which the first is the entry. Its contract is a function `run` and a tool `tool`. */
export function hostFor(files: Record<string, string>, { driver, python, loadSeconds = 30 }: Options = {}) {
  const [file = "", saved = ""] = Object.entries(files)[0] ?? [];
  const notebook = readNotebook(file, saved);
  if (notebook?.kind === "broken") throw new Error(notebook.reason.en);
  const runs = notebook?.runs ?? file;
  const runner = new HostedRunner(
    openSubmission(folderWith(files)),
    { file, runs, language: languageOf(runs) as Language, isStarter: false, notebook },
    { names: NAMES, limits: { loadSeconds, callSeconds: 30 }, driver },
    { python },
  );
  onTestFinished(() => runner.close());
  return runner;
}

/** The returned value, or else the whole outcome. */
export const resultOf = ({ outcome }: Answer): unknown => (outcome.kind === "returned" ? outcome.value : outcome);

/** The files of a notebook with these code cells. */
export const notebookOf = (...cells: string[]) => ({
  "work.ipynb": JSON.stringify({ cells: cells.map((source) => ({ cell_type: "code", source })) }),
});
