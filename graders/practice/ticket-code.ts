// A ticket as one word that no shell reads anything into.
import { deflateSync, inflateSync } from "node:zlib";
import * as v from "valibot";
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import { type Ticket, ticketSchema } from "./ticket.ts";

const CODE_VERSION = 1;
/** A code is copied by hand, and cmd takes no more than 8,191 characters. */
const LONGEST_CODE = 1000;
const LARGEST_TICKET = 2 ** 24;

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
