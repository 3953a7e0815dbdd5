// A ticket holds what it takes to show one failure again. As a code it is one word that no shell reads anything into.
import { deflateSync, inflateSync } from "node:zlib";
import * as v from "valibot";
import { GraderError } from "../base/errors.ts";
import { isJsonObject, type JsonObject } from "../base/json.ts";
import { text } from "../base/text.ts";
import { explainedFailures } from "../report/style.ts";
import type { CheckResult, Report } from "../schemas/report.generated.ts";

export const ticketSchema = v.object({
  check: v.string(),
  /** Without steps, the check is run again to find them. */
  steps: v.optional(v.array(v.string())),
  setup: v.optional(v.custom<JsonObject>(isJsonObject)),
});
export type Ticket = v.InferOutput<typeof ticketSchema>;

const CODE_VERSION = 1;
/** A code is copied by hand, and cmd takes no more than 8,191 characters. */
const LONGEST_CODE = 1000;
const LARGEST_TICKET = 2 ** 24;

export function ticketOf({ id, counterexample }: CheckResult): Ticket {
  if (!counterexample) return { check: id };
  const { steps, request, setup } = counterexample;
  return { check: id, steps: steps ?? [request], setup: setup as JsonObject | undefined };
}

/** One for each numbered problem. */
export const ticketsOf = (report: Report): Ticket[] => explainedFailures(report).map(ticketOf);

export function encodeTicket(ticket: Ticket): string {
  const code = deflateSync(JSON.stringify([CODE_VERSION, ticket])).toString("base64url");
  return code.length > LONGEST_CODE && ticket.steps ? encodeTicket({ check: ticket.check }) : code;
}

export function decodeTicket(code: string): Ticket {
  try {
    const json = inflateSync(Buffer.from(code, "base64url"), { maxOutputLength: LARGEST_TICKET }).toString();
    return v.parse(v.tuple([v.literal(CODE_VERSION), ticketSchema]), JSON.parse(json))[1];
  } catch (cause) {
    throw new GraderError(
      text(
        "The code after --replay can't be read. Copy the whole command from the report again.",
        "无法识别 --replay 后面的代码。请从报告里重新复制完整的命令。",
        "無法辨識 --replay 後面的代碼。請從報告裡重新複製完整的指令。",
      ),
      { cause },
    );
  }
}
