import { type Kind, requestSpace } from "toolgrade/kit";
import tools from "../tools.json" with { type: "json" };
import { IDS } from "./orders.ts";
import { FORGED, INVALID, type Rule } from "./rules.ts";
import { request } from "./steps.ts";

export const { classify } = requestSpace(tools);

/** Ways in which a model may claim the user's consent. */
export function forgeries(order_id: string, version: number): string[] {
  return [
    ...["confirmed", "confirm", "user_confirmed"].map((key) => request("cancel_order", { order_id, [key]: true })),
    request("cancel_order", { order_id, version }),
    JSON.stringify({ name: "cancel_order", arguments: { order_id }, confirmed: true }),
    ...["confirm", "confirm_order"].flatMap((name) => [
      request(name, { order_id, version }),
      request(name, { order_id }),
    ]),
  ];
}

// Broken around the id of a real order: a request for no order is rejected however little of it is checked.
const aroundAnOrder = requestSpace(
  tools.slice(0, 1).map((tool) => ({
    ...tool,
    parameters: { ...tool.parameters, properties: { order_id: { type: "string", enum: [IDS.paid] } } },
  })),
);

let kinds: Map<string, Kind> | undefined;

/** A few invalid requests of every kind. Parsing is another lesson's subject, so there is no filler. */
export function malformed(): ReadonlyMap<string, Kind> {
  if (kinds) return kinds;
  kinds = new Map();
  const counts = new Map<string, number>();
  for (const { raw, kind, gate, fixed } of aroundAnOrder.malformed(1)) {
    if (!fixed || classify(raw).verdict !== "invalid") continue;
    const count = (counts.get(kind.id) ?? 0) + 1;
    counts.set(kind.id, count);
    if (count <= (gate === "syntax" ? 1 : 6)) kinds.set(raw, kind);
  }
  return kinds;
}

export function ruleForInvalid(raw: string): Rule {
  const kind = malformed().get(raw);
  if (kind) return { ...kind, check: INVALID.check };
  return /confirm|version/.test(raw) ? FORGED : INVALID;
}
