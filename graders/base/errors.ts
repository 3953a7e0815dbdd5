import type { Text } from "./text.ts";

/** The grader could not do its work. It ends in exit code 2 and one line, and never in a score. */
export class GraderError extends Error {
  override readonly name = "GraderError";
  readonly text: Text;

  constructor(text: Text, options?: ErrorOptions) {
    super(text.en, options);
    this.text = text;
  }
}

/** The work is past a limit or can't be read, so only a person can say what it is worth. */
export class NeedsPerson extends GraderError {}

/** The work needs a package that the lesson or the course lists, and the grading machine lacks it. */
export class MissingPackage extends GraderError {
  readonly packageName: string;

  constructor(text: Text, packageName: string) {
    super(text);
    this.packageName = packageName;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
