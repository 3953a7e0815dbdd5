/** What a person can decide about one student. */
export type Ruling =
  | { readonly kind: "score"; readonly score: number }
  /** An absolute path of a file, folder or zip to grade in place of the hand-in. */
  | { readonly kind: "replacement"; readonly path: string }
  /** The file of the work that counts. */
  | { readonly kind: "entry"; readonly file: string }
  /** Adjustments `about` different things add up. */
  | { readonly kind: "adjust"; readonly points: number; readonly about?: string }
  /** Comments `about` different things stand side by side. */
  | { readonly kind: "comment"; readonly text: string; readonly about?: string }
  | { readonly kind: "line-comment"; readonly text: string; readonly file: string; readonly line: number }
  | { readonly kind: "due"; readonly due: string }
  | { readonly kind: "manual"; readonly item: string; readonly points: number }
  /** A person has looked at a concern of this kind. It holds for as long as the work is the same. */
  | { readonly kind: "seen"; readonly concern: string };

export interface Decision {
  readonly id: string;
  /** Shared by the decisions that one action in `review` made. */
  readonly edit?: string;
  readonly student: string;
  readonly ruling: Ruling;
  /** For the student. It may be empty. */
  readonly reason: string;
  /** For the instructor alone. */
  readonly note?: string;
  /** The overrides file that it belongs to. Absent where it was made in `review`. */
  readonly file?: string;
  /** What that file calls the student. */
  readonly named?: string;
  readonly by?: string;
  /** Times are in ISO 8601. */
  readonly at: string;
  /** Stands for the work that it was made on. Absent until that has been read. */
  readonly work?: string;
  /** When its line left its file. */
  readonly withdrawn?: string;
  /** When it was taken back in `review`. */
  readonly undone?: string;
}

/** Of two rulings on the same thing, the newer wins. */
export function thingOf(ruling: Ruling): string {
  switch (ruling.kind) {
    case "adjust":
    case "comment":
      return ruling.about === undefined ? ruling.kind : `${ruling.kind} ${ruling.about}`;
    case "line-comment":
      return `comment ${ruling.file}:${ruling.line}`;
    case "manual":
      return `manual ${ruling.item}`;
    case "seen":
      return `seen ${ruling.concern}`;
    default:
      return ruling.kind;
  }
}

/** Of one student's history, oldest first, the decisions that count. */
export function standing(history: readonly Decision[]): Decision[] {
  const live = history.filter(({ withdrawn, undone }) => !withdrawn && !undone);
  const newest = new Map(live.map((decision) => [thingOf(decision.ruling), decision]));
  return live.filter((decision) => newest.get(thingOf(decision.ruling)) === decision);
}

export type DecisionOf<Kind extends Ruling["kind"]> = Decision & { readonly ruling: Extract<Ruling, { kind: Kind }> };

export function ofKind<Kind extends Ruling["kind"]>(decisions: readonly Decision[], kind: Kind): DecisionOf<Kind>[] {
  return decisions.filter((decision): decision is DecisionOf<Kind> => decision.ruling.kind === kind);
}
