import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Files, zipOf } from "./zip.ts";

/** An id such as `20260001` suits every layout: Canvas, Moodle and Chaoxing number their students. */
export interface Submission {
  readonly id: string;
  readonly name: string;
  readonly files: Files;
  /** Only Canvas marks it. */
  readonly late?: boolean;
}

type Packer = (submissions: readonly Submission[]) => Files;

function each(pack: (submission: Submission, index: number) => Files): Packer {
  return (submissions) => Object.fromEntries(submissions.flatMap((one, index) => Object.entries(pack(one, index))));
}

export function renamed(files: Files, rename: (path: string, index: number) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content], index) => [rename(path, index), content]));
}

const under = (prefix: string, files: Files) => renamed(files, (path) => prefix + path);

/** An upload form takes no folders, so a student who has some zips them. */
function uploads(files: Files): Files {
  return Object.keys(files).some((path) => path.includes("/")) ? { "hw3.zip": zipOf(files) } : files;
}

const PACKERS = {
  plain: each(({ id, files }) => under(`${id}/`, files)),
  git: (submissions) => ({
    ...each(({ id, files }) => under(`cs101-hw3-${id}/`, { ...files, ".git/HEAD": "ref: main\n" }))(submissions),
    "scores.csv": `username,first_name,last_name\n${submissions.map(({ id, name }) => `${id},"${name}",\n`).join("")}`,
  }),
  // Every second student has handed in before, so Canvas has renamed their files.
  canvas: each(({ id, name, files, late }, index) => {
    const owner = `${name.toLowerCase().replace(/[^\p{L}\p{N}_]/gu, "")}${late ? "_LATE" : ""}_${id}`;
    return renamed(uploads(files), (file, nth) => {
      return `${owner}_${9_000_000 + index * 100 + nth}_${index % 2 ? file.replace(/(?<=.)\./, "-1.") : file}`;
    });
  }),
  moodle: each(({ id, name, files }) => under(`${name}_${id}_assignsubmission_file/`, files)),
  blackboard: each(({ id, name, files }) => {
    const attempt = `HW_3_${id}_attempt_2026-10-05-21-14-09`;
    const listed = Object.keys(uploads(files)).map(
      (file) => `\tOriginal filename: ${file}\r\n\tFilename: ${attempt}_${file}\r\n`,
    );
    const receipt = `Name: ${name} (${id})\r\nAssignment: HW_3\r\n\r\nFiles:\r\n${listed.join("\r\n")}`;
    return { [`${attempt}.txt`]: receipt, ...under(`${attempt}_`, uploads(files)) };
  }),
  brightspace: each(({ id, name, files }) => under(`${id}-4711 - ${name} - Oct 5, 2026 914 PM/`, files)),
  gradescope: (submissions) => ({
    ...each(({ files }, index) => under(`submission_${5000 + index}/`, files))(submissions),
    "submission_metadata.yml": `---\n${submissions.map(gradescopeEntry).join("")}`,
  }),
  chaoxing: each(({ id, name, files }) => ({ [`${id}-${name}.zip`]: zipOf({ "作业.zip": zipOf(files) }) })),
} satisfies Record<string, Packer>;

function gradescopeEntry({ id, name }: Submission, index: number): string {
  return `submission_${5000 + index}:
  :submitters:
  - :name: ${JSON.stringify(name)}
    :sid: '${id}'
    :email: s${id}@example.edu
  :created_at: 2026-10-05 21:14:09.123456000 Z
  :score: 0.0
`;
}

export type Lms = keyof typeof PACKERS;
export const LMS_NAMES = Object.keys(PACKERS) as Lms[];

/** The paths and contents of the download that an LMS makes of these submissions. */
export function packAs(lms: Lms, submissions: readonly Submission[]): Files {
  return PACKERS[lms](submissions);
}

/** Writes a zip where the path ends in `.zip`, else a folder. A name that ends in `/` is an empty folder. */
export function writeDownload(path: string, files: Files): string {
  const zipped = path.endsWith(".zip");
  if (!zipped) mkdirSync(path, { recursive: true });
  for (const [name, content] of Object.entries(zipped ? { "": zipOf(files) } : files)) {
    const target = join(path, name);
    mkdirSync(name.endsWith("/") ? target : dirname(target), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(target, content);
  }
  return path;
}
