// A student's files as they are shown. The written pages and the dashboard's script both compile this file.

export type Language = "python" | "typescript";

/** A source file, or one cell of a notebook. */
export interface Block {
  /** As a report's locations name it: `main.py`, `work.ipynb[3]`. */
  readonly place: string;
  readonly cell?: number;
  readonly language?: Language;
  readonly isProse?: boolean;
  readonly text: string;
}

export interface Listing {
  readonly path: string;
  /** Whether this file counted, or could have. */
  readonly role?: "graded" | "candidate";
  /** Absent where the file is not text, or is too long to show. */
  readonly blocks?: readonly Block[];
}

/** What stands under a line: a mistake, or a person's comment. */
export interface Remark {
  readonly place: string;
  readonly line: number;
  readonly tone: "fail" | "blocked" | "accent";
  readonly label: string;
  readonly text: string;
}
