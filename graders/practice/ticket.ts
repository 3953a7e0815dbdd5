// A ticket holds what it takes to show one failure again.
import * as v from "valibot";
import { isJsonObject, type JsonObject } from "../base/json.ts";
import { explainedFailures } from "../report/style.ts";
import type { CheckResult, Report } from "../schemas/report.generated.ts";

export const ticketSchema = v.object({
  check: v.string(),
  /** Without steps, the check is run again to find them. */
  steps: v.optional(v.array(v.string())),
  setup: v.optional(v.custom<JsonObject>(isJsonObject)),
});
export type Ticket = v.InferOutput<typeof ticketSchema>;

export function ticketOf({ id, counterexample }: CheckResult): Ticket {
  if (!counterexample) return { check: id };
  const { steps, request, setup } = counterexample;
  return { check: id, steps: steps ?? [request], setup: setup as JsonObject | undefined };
}

/** One for each numbered problem. */
export const ticketsOf = (report: Report): Ticket[] => explainedFailures(report).map(ticketOf);
