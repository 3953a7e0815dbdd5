// Which files could be the work. Grading, not guessing, then chooses among them.
import { posix } from "node:path";
import { isNotebookFile } from "../notebook/notebook.ts";
import { partsOf } from "./imports.ts";
import { linesOfCode } from "./lines.ts";
import { folded } from "./names.ts";
import { type Damaged, type Source, Sources } from "./source.ts";
import type { Submission } from "./submission.ts";

export interface Entry extends Source {
  readonly isStarter: boolean;
  /** Whether it has the lesson's name or defines its first one. A lone source file is tried even if not. */
  readonly fitsContract: boolean;
  /** Itself, and the student's files that it imports. */
  readonly parts: readonly Source[];
}

export interface EntrySearch {
  /** Likeliest first. */
  readonly entries: readonly Entry[];
  readonly damaged: readonly Damaged[];
}

export interface Sought {
  /** The entry's name without its ending. */
  readonly stem: string;
  /** A file of another name must define this. */
  readonly defines: string;
  /** The texts of the lesson's starters. */
  readonly starters: readonly string[];
}

const LINES_OF_A_TOUCH = 2;
const MOST_COMPARED = 40;
const SET_ASIDE = /(?<![a-z])(old|bak|backup|draft|archive)s?(?![a-z])|旧|舊|备份|備份|草稿/i;
const TEST_NAME = /(^|\/)(_*tests?_*\/|tests?[_.-]|conftest\.)|[_.-](test|spec)s?\.\w+$/i;
const HOLDS_TESTS = /\b(pytest|unittest|vitest|node:test)\b|^\s*(def test_|(describe|test|it)\(["'`])/m;

export function findEntries(submission: Submission, sought: Sought): EntrySearch {
  const sources = new Sources(submission);
  const all = submission.sources
    .filter((file) => (submission.named ?? file) === file)
    .flatMap((file) => sources.get(file) ?? []);
  const asEntry = (source: Source, fitsContract: boolean): Entry => ({
    ...source,
    fitsContract,
    isStarter: sought.starters.some((starter) => starter.replaceAll("\r", "").trim() === source.code.trim()),
    parts: partsOf(source, sources),
  });
  const written = all.filter(({ code }) => linesOfCode(code).length > 0);
  const fitting = written
    .filter((source) => isNamed(source.file, sought) || spellingsDefined(source, sought.defines).length > 0)
    .filter((source) => !isCompiled(source, written, sought));
  const ranked = byLikelihood(fitting, sought).slice(0, MOST_COMPARED);
  const candidates = rivals(
    ranked.map((source) => asEntry(source, true)),
    sought,
  );
  // With nothing better, an empty or lone file is run, so that its author learns what it lacks.
  const lone = [written, all].find((each) => each.length === 1)?.[0] ?? all.find(({ file }) => isNamed(file, sought));
  const entries = candidates.length === 0 && lone ? [asEntry(lone, isNamed(lone.file, sought))] : candidates;
  return { entries, damaged: sources.damaged };
}

export function isNamed(file: string, { stem }: Pick<Sought, "stem">): boolean {
  return posix.parse(file).name.toLowerCase() === stem.toLowerCase();
}

/** Leaves out tests, the parts of another candidate, and repeats. */
function rivals(ranked: readonly Entry[], sought: Sought): Entry[] {
  const isTest = ({ file, code, parts }: Entry): boolean =>
    !isNamed(file, sought) &&
    TEST_NAME.test(file) &&
    (HOLDS_TESTS.test(code) || ranked.some((other) => other.file !== file && has(parts, other)));
  // Beginners also write their work and its tests in one file.
  const hasOtherWork = ranked.some((entry) => !isTest(entry) && !isBarelyTouched(entry, sought));
  const programs = ranked.filter((entry) => !hasOtherWork || !isTest(entry));
  const isPart = (entry: Entry, index: number): boolean =>
    !isNamed(entry.file, sought) &&
    programs.some((other, at) => at !== index && has(other.parts, entry) && (at < index || !has(entry.parts, other)));
  const whole = programs.filter((entry, index) => !isPart(entry, index));
  const texts = whole.map(({ parts }) => parts.map(({ code }) => code.trim()).join("\0"));
  return whole.filter((_, index) => texts.indexOf(texts[index] ?? "") === index);
}

const has = (parts: readonly Source[], { file }: Source): boolean => parts.some((part) => part.file === file);

function byLikelihood(sources: readonly Source[], sought: Sought): Source[] {
  const rankOf = (source: Source): number[] => {
    const { file, code } = source;
    const name = posix.basename(file).toLowerCase();
    const marks = [
      isBarelyTouched(source, sought),
      SET_ASIDE.test(file),
      !isNamed(file, sought),
      !name.includes(sought.stem.toLowerCase()),
      !isNamed(file, sought) && !spellingsDefined(source, sought.defines).includes(sought.defines),
    ];
    // Of numbered copies, the last is the newest.
    const copy = Number(/(\d{1,3})\D*$/.exec(name)?.[1] ?? 0);
    return [...marks.map(Number), file.split("/").length, -copy, Number(isNotebookFile(file)), -code.length];
  };
  return sources
    .map((source) => ({ source, rank: rankOf(source) }))
    .sort((a, b) => a.rank.map((mark, at) => mark - (b.rank[at] ?? 0)).find((difference) => difference !== 0) ?? 0)
    .map(({ source }) => source);
}

function isBarelyTouched({ code }: Source, { starters }: Sought): boolean {
  const lines = linesOfCode(code);
  return starters.some((starter) => {
    const given = new Set(linesOfCode(starter));
    const added = lines.filter((line) => !given.has(line)).length;
    return added <= LINES_OF_A_TOUCH && lines.length - added > given.size / 2;
  });
}

/** JavaScript beside its TypeScript, or in a compiler's usual folders. Beside the TypeScript starter it is the work. */
function isCompiled({ file }: Source, others: readonly Source[], sought: Sought): boolean {
  const { dir, name, ext } = posix.parse(file);
  const isOutputFolder = /(^|\/)(dist|build|out|lib)(\/|$)/.test(dir);
  const isItsSource = (other: Source): boolean => {
    const path = posix.parse(other.file);
    const matches = path.name === name && path.ext === ext.replace("js", "ts") && (isOutputFolder || path.dir === dir);
    return matches && !isBarelyTouched(other, sought);
  };
  return /^\.[cm]?js$/.test(ext) && others.some(isItsSource);
}

export function spellingsDefined({ code, language }: Source, name: string): string[] {
  if (!folded(code).includes(folded(name))) return [];
  const defined = language.definitions.flatMap((pattern) => [...code.matchAll(pattern)].map((match) => match[1] ?? ""));
  return defined.filter((spelling) => folded(spelling) === folded(name));
}
