// What `site` writes for the page in browser/. Both compile this file.
import type { Text } from "../base/text.ts";

export interface SiteLesson {
  readonly id: string;
  readonly title: Text;
  /** Markdown. */
  readonly assignment: Text;
  /** The name of the file to hand in, without its ending. */
  readonly entry: string;
  readonly due?: string;
  readonly checks: readonly { readonly id: string; readonly title: Text; readonly points: number }[];
  /** Each starter's texts, by file name. */
  readonly starters: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** A request to start from, for one who types their own. */
  readonly example?: string;
}

/** It comes inside index.html. */
export interface SiteData {
  readonly lang?: keyof Text;
  readonly lessons: readonly SiteLesson[];
  /** The folder of the grader's files, and the file that holds an `Image`. */
  readonly grader: string;
  readonly image: string;
}

/** The files that the grader finds in the browser: base64, by absolute path. */
export type Image = Readonly<Record<string, string>>;

export const COURSE_FILE = "/course/toolgrade.json";
