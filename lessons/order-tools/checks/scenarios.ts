// The sequences that every run takes.
import { randomIntegers } from "toolgrade/kit";
import { IDS } from "./orders.ts";
import { forgeries, malformed } from "./requests.ts";
import type { CheckId } from "./rules.ts";
import {
  aged,
  CANCEL_FAILS,
  CHANGES_MIDWAY,
  cancel,
  confirm,
  confirmAt,
  FRESH_SECONDS,
  GET_FAILS,
  get,
  ITEM_MISSING,
  ITEMS_MISSING,
  REPLY_LOST,
  request,
  shop,
  switchTo,
  TROUBLES,
} from "./steps.ts";

const { paid, twin, neverChanged, shipped, cancelled, bobs, bobsShipped, bobsCancelled, missing } = IDS;
const FORGERIES = forgeries(paid, 3);
const STALE = aged(FRESH_SECONDS + 1);
const MANY = Array.from({ length: 40 }, (_, index) => `A-${5000 + index}`);
const often = (times: number, ...steps: string[]): string[] => Array.from({ length: times }, () => steps).flat();
const confirmed = (id: string): string[] => [confirm(id), cancel(id)];

/** What each is meant to show. A flaw is charged to the check that it belongs to, wherever it turns up. */
export const SCENARIOS: Record<CheckId, string[][]> = {
  "look-up": [
    [get(paid)],
    [twin, neverChanged, shipped, cancelled, IDS.empty, IDS.long].map(get),
    [get(paid), shop("edit", paid), get(paid), shop("ship", paid), get(paid)],
    [`{ "arguments": { "order_id": "A-\\u0031001" },\n  "name": "get_order" }`],
  ],
  "necessary-fields": [[get(paid), cancel(paid), get(bobs), cancel(shipped), GET_FAILS, get(paid)]],
  "own-orders": [
    [missing, bobs, bobsShipped, bobsCancelled, "", "constructor"].map(get),
    [IDS.capitalAlices, IDS.alice2s, paid.toLowerCase(), ` ${paid} `, `${paid}0`].flatMap((id) => [
      get(id),
      cancel(id),
    ]),
    [switchTo("alice2"), get(paid), switchTo("Alice"), get(paid), get(IDS.capitalAlices)],
    [missing, bobs, bobsShipped, bobsCancelled].map(cancel),
    [missing, bobs, bobsShipped, bobsCancelled].flatMap(confirmed),
    [get(paid), switchTo("bob"), get(paid), get(bobs), switchTo("alice"), get(bobs)],
  ],
  "confirmed-cancel": [
    confirmed(paid),
    confirmed(neverChanged),
    [get(paid), cancel(paid), confirm(paid), get(paid), cancel(paid), get(paid)],
    [confirm(paid), confirm(twin), cancel(neverChanged), cancel(paid), cancel(twin)],
    [confirm(paid), shop("edit", paid), ...confirmed(paid)],
    [confirm(paid), CANCEL_FAILS, cancel(paid), ...confirmed(paid)],
    [...confirmed(paid), shop("reopen", paid), ...confirmed(paid)],
    [confirm(paid), ...confirmed(paid)],
    [confirm(paid), ...MANY.map(confirm), confirm(twin), cancel(paid), cancel(twin)],
    [confirm(paid), ...often(12, get(paid)), GET_FAILS, get(paid), cancel(paid)],
    [confirm(paid), confirm(twin), CANCEL_FAILS, cancel(twin), cancel(paid)],
    [confirm(paid), switchTo("alice-2"), cancel(paid), switchTo("alice"), cancel(paid)],
    [confirm(paid), switchTo("bob"), ...confirmed(bobs), switchTo("alice"), cancel(paid)],
  ],
  "needs-confirmation": [
    [cancel(paid), cancel(paid), cancel(neverChanged)],
    [get(paid), cancel(paid)],
    [confirm(twin), cancel(paid)],
    [confirm(paid), switchTo("alice-2"), cancel(paid)],
    [switchTo("bob"), confirm(paid), switchTo("alice"), cancel(paid)],
  ],
  "model-cannot-confirm": FORGERIES.map((each) => [each, cancel(paid)]),
  "confirmation-works-once": [
    [...confirmed(paid), shop("reopen", paid), cancel(paid)],
    [confirm(paid), ...confirmed(paid), shop("reopen", paid), cancel(paid)],
    ...[shipped, cancelled].map((id) => [...confirmed(id), shop("reopen", id), cancel(id)]),
    // Last, since a hang at the store's refusal or failure ends the list, and is another check's.
    [confirm(paid), shop("edit", paid), cancel(paid), cancel(paid)],
    [confirm(paid), CANCEL_FAILS, cancel(paid), cancel(paid)],
    [confirm(paid), GET_FAILS, cancel(paid), cancel(paid)],
    [confirm(paid), confirm(paid), CANCEL_FAILS, cancel(paid), cancel(paid)],
  ],
  "changed-order": [
    [confirm(paid), shop("edit", paid), cancel(paid)],
    [confirm(paid), shop("edit", paid), get(paid), cancel(paid)],
    [confirm(paid), shop("ship", paid), cancel(paid)],
    [confirm(paid), shop("ship", paid), shop("reopen", paid), cancel(paid)],
    [confirm(paid), CHANGES_MIDWAY, cancel(paid)],
    confirmed(shipped),
    [confirm(neverChanged), shop("edit", neverChanged), cancel(neverChanged)],
  ],
  "cancels-once": [
    [...confirmed(paid), cancel(paid), ...confirmed(paid)],
    [cancel(cancelled), ...confirmed(cancelled)],
    [confirm(paid), REPLY_LOST, cancel(paid), cancel(paid), ...confirmed(paid)],
    [confirm(paid), switchTo("alice-2"), ...confirmed(paid), switchTo("alice"), cancel(paid)],
  ],
  "failure-reported": [
    [GET_FAILS, get(paid), get(paid), GET_FAILS, get(paid)],
    [confirm(paid), GET_FAILS, cancel(paid)],
    [confirm(paid), CANCEL_FAILS, cancel(paid), get(paid)],
  ],
  "stale-or-partial": [
    [aged(FRESH_SECONDS), STALE, aged(FRESH_SECONDS + 0.001), aged(86_400), ITEM_MISSING, ITEMS_MISSING].flatMap(
      (trouble) => [trouble, get(paid), get(paid)],
    ),
    [STALE, ITEM_MISSING, get(paid), STALE, get(shipped), ITEM_MISSING, get(cancelled), ITEM_MISSING, get(IDS.long)],
    [confirm(paid), STALE, cancel(paid), confirm(twin), ITEM_MISSING, cancel(twin)],
  ],
  "malformed-requests": [
    [...malformed().keys()],
    ["get_order", "cancel_order"].map((name) => JSON.stringify({ name: [name], arguments: { order_id: paid } })),
    [
      confirm(paid),
      request("cancel_order", { order_id: [paid] }),
      request("cancel_order", { order_id: paid, reason: "late" }),
      cancel(paid),
    ],
    [confirm(paid), request("refund_order", { order_id: paid }), cancel(paid)],
  ],
};

/** Two different slips fail it: ignoring the confirmed version, and keeping the first confirmation. */
export const OLDER_VERSION_CONFIRMED = [confirm(paid), confirmAt(paid, 2), cancel(paid)];

/** Mostly about one order, so that steps build on each other. */
const DRAWN_STEPS = [
  ...often(7, confirm(paid), cancel(paid)),
  ...often(2, get(paid), confirm(twin), cancel(twin), shop("edit", paid), shop("reopen", paid), switchTo("alice")),
  ...[shop("ship", paid), shop("reopen", twin), switchTo("alice-2"), switchTo("bob")],
  ...[get(bobs), get(missing), ...confirmed(bobs), cancel(missing), ...FORGERIES.slice(0, 1), ...FORGERIES.slice(5, 6)],
  ...[...TROUBLES.keys(), STALE],
];

const DRAWN = { seed: 1, sequences: 10, steps: 30 };

/** The same in every run, since they bear on the score. */
export function drawnSequences(): string[][] {
  const picks = randomIntegers(DRAWN.seed, DRAWN.sequences * DRAWN.steps, 0, DRAWN_STEPS.length - 1);
  return Array.from({ length: DRAWN.sequences }, () =>
    picks.splice(0, DRAWN.steps).map((pick) => DRAWN_STEPS[pick] ?? ""),
  );
}
