import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Text } from "../../base/text.ts";
import { type Language, languageOf } from "../languages.ts";
import { isNotebookFile, type NotebookScript, readNotebook } from "../notebook/notebook.ts";
import { folded } from "./names.ts";
import type { Submission } from "./submission.ts";

export interface Entry {
  /** As the student knows it. */
  readonly file: string;
  /** The file that runs: for a notebook, the script made of it. */
  readonly runs: string;
  readonly language: Language;
  readonly isStarter: boolean;
  readonly notebook?: NotebookScript;
}

export type EntrySearch =
  | { readonly kind: "found"; readonly entry: Entry }
  | { readonly kind: "missing" }
  | { readonly kind: "ambiguous"; readonly files: readonly string[] }
  | { readonly kind: "unreadable"; readonly file: string; readonly reason: Text };

export interface Sought {
  /** The entry's name without its ending. */
  readonly stem: string;
  /** Failing that, the entry is the file that defines this. */
  readonly defines: string;
  /** The texts of the lesson's starters. */
  readonly starters: readonly string[];
}

const LONGEST_SOURCE_SEARCHED = 256 * 1024;
const plain = (source: string): string => source.replaceAll("\r", "").trim();

export function findEntry(submission: Submission, sought: Sought): EntrySearch {
  const files = submission.files.filter(
    (file) => (submission.named ?? file) === file && (languageOf(file) || isNotebookFile(file)),
  );
  const hasStem = (file: string): boolean => isNamed(file, sought);
  const examine = (file: string): Candidate => candidate(submission.root, file, hasStem(file), sought);
  const byName = files.filter(hasStem).map(examine);
  // An untouched starter gives way to the student's work, whatever that is called.
  const candidates = byName.some((each) => !each.isStarter) ? byName : files.map(examine);
  const ranked = candidates.filter((each) => each.qualifies || files.length === 1).sort((a, b) => a.rank - b.rank);
  const [best] = ranked;
  if (!best) return { kind: "missing" };
  const tied = ranked.filter((each) => each.rank === best.rank);
  return tied.length > 1 && !best.isStarter ? { kind: "ambiguous", files: tied.map((each) => each.file) } : best.search;
}

/** Whether a file would be the entry even if it were not the only one. */
export function fitsContract(submission: Submission, file: string, sought: Sought): boolean {
  return candidate(submission.root, file, isNamed(file, sought), sought).qualifies;
}

function isNamed(file: string, { stem }: Sought): boolean {
  return posix.parse(file).name.toLowerCase() === stem.toLowerCase();
}

interface Candidate {
  readonly file: string;
  readonly search: EntrySearch;
  readonly qualifies: boolean;
  readonly isStarter: boolean;
  /** The lowest wins. */
  readonly rank: number;
}

function candidate(root: string, file: string, hasStem: boolean, sought: Sought): Candidate {
  const saved = new TextDecoder().decode(readFileSync(join(root, file)));
  const notebook = readNotebook(file, saved);
  if (notebook?.kind === "broken") {
    const search = { kind: "unreadable", file, reason: notebook.reason } as const;
    return { file, search, qualifies: hasStem, isStarter: false, rank: 500 };
  }
  const runs = notebook?.runs ?? file;
  const language = languageOf(runs) as Language;
  const isStarter = sought.starters.some((starter) => plain(starter) === plain(saved));
  const spellings = hasStem ? [] : spellingsDefined(notebook?.files[runs] ?? saved, language, sought.defines);
  const closeness = hasStem ? file.split("/").length : spellings.includes(sought.defines) ? 200 : 201;
  return {
    file,
    search: { kind: "found", entry: { file, runs, language, isStarter, notebook } },
    qualifies: hasStem || spellings.length > 0,
    isStarter,
    rank: 1000 * Number(isStarter) + 2 * closeness + Number(notebook !== undefined),
  };
}

function spellingsDefined(source: string, language: Language, name: string): string[] {
  // Without the nulls a UTF-16 file is found too, and its author is told how to save it.
  const searched = source.slice(0, LONGEST_SOURCE_SEARCHED).replace(/^\uFFFD+|\0/g, "");
  if (!folded(searched).includes(folded(name))) return [];
  const defined = language.definitions.flatMap((pattern) =>
    [...searched.matchAll(pattern)].map((match) => match[1] ?? ""),
  );
  return defined.filter((spelling) => folded(spelling) === folded(name));
}
