import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Text } from "../../base/text.ts";
import { type Language, languageOf } from "../languages.ts";
import { isNotebookFile, type NotebookScript, readNotebook } from "../notebook/notebook.ts";
import { readWithoutOutputs } from "../notebook/without-outputs.ts";
import type { Submission } from "./submission.ts";

/** A source file or a notebook of the student's. */
export interface Source {
  /** As the student knows it. */
  readonly file: string;
  /** The file that runs: for a notebook, the script made of it. */
  readonly runs: string;
  readonly language: Language;
  /** The beginning of what runs, for searching. */
  readonly code: string;
  readonly notebook?: NotebookScript;
}

export interface Damaged {
  readonly file: string;
  readonly reason: Text;
  readonly isPastLimit?: boolean;
}

const LONGEST_SEARCHED = 256 * 1024;

/** Reads each of a submission's sources once, when it is first asked for. */
export class Sources {
  readonly damaged: Damaged[] = [];
  readonly submission: Submission;
  readonly #read = new Map<string, Source | undefined>();

  constructor(submission: Submission) {
    this.submission = submission;
  }

  get(file: string): Source | undefined {
    if (!this.#read.has(file)) this.#read.set(file, this.#open(file));
    return this.#read.get(file);
  }

  #open(file: string): Source | undefined {
    const path = join(this.submission.root, file);
    const saved = isNotebookFile(file) ? readWithoutOutputs(path) : new TextDecoder().decode(readFileSync(path));
    const notebook = readNotebook(file, saved);
    if (notebook?.kind === "broken") {
      this.damaged.push({ file, reason: notebook.reason, isPastLimit: notebook.isPastLimit });
      return undefined;
    }
    const runs = notebook?.runs ?? file;
    // Without the nulls a UTF-16 file is found too, and its author is told how to save it.
    const code = (notebook?.files[runs] ?? saved).slice(0, LONGEST_SEARCHED).replace(/^\uFFFD+|[\0\r]/g, "");
    return { file, runs, language: languageOf(runs) as Language, code, notebook };
  }
}
