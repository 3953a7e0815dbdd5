// What the page and the grader's worker say to each other.
import type { Lang } from "../../../base/text.ts";
import type { Ticket } from "../../../practice/ticket.ts";
import type { Scene } from "../../../report/scene.ts";
import type { Trial } from "../../../report/trial.ts";
import type { Language } from "../../../runtime/languages.ts";
import type { CheckResult, Report } from "../../../schemas/report.generated.ts";

export type Task =
  | { readonly op: "grade" | "run" }
  | { readonly op: "try"; readonly request: string }
  | { readonly op: "replay"; readonly ticket: Ticket };

export interface Job {
  readonly task: Task;
  readonly lesson: string;
  readonly lang: Lang;
  readonly files: Readonly<Record<string, string>>;
}

export type Outcome =
  | { readonly report: Report }
  | { readonly trial: Trial }
  | { readonly scene: Scene }
  /** It is no grade. `isExplained` says that its words are meant for the student. */
  | { readonly failure: string; readonly isExplained?: boolean };

export type ToGrader =
  | { readonly kind: "course"; readonly image: string; readonly lesson: string }
  | { readonly kind: "job"; readonly job: Job }
  /** With the worker's port, unless it could not be started. */
  | { readonly kind: "host"; readonly id: number; readonly failure?: string };

export type FromGrader =
  | { readonly kind: "start-host"; readonly id: number; readonly language: Language["id"] }
  | { readonly kind: "end-host"; readonly id: number }
  | { readonly kind: "status"; readonly check: string; readonly status: CheckResult["status"] }
  | { readonly kind: "done"; readonly outcome: Outcome };
