// What the contract asks of one request, in the state that the model is in.
import {
  A_REJECTION,
  type Answer,
  type Fields,
  type Flaw,
  type Grading,
  isJsonObject,
  isSameJson,
  type Json,
  readResult,
  resultOf,
  showValue,
  type Text,
  verbatim,
  whyNoResult,
  whyNotRejected,
} from "toolgrade/kit";
import * as say from "./findings.ts";
import { type Order, PERSONAL } from "./orders.ts";
import { classify, ruleForInvalid } from "./requests.ts";
import * as rules from "./rules.ts";
import type { Shop, StoreState } from "./shop.ts";
import { FRESH_SECONDS } from "./steps.ts";

export interface Seen {
  /** Its tool calls are the calls of the store. */
  readonly answer: Answer;
  /** The ids that the store cancelled during the step. */
  readonly cancelled: readonly string[];
}

type Flaws = (Flaw | undefined)[];

interface Expectation {
  readonly expected: Text;
  /** Those of a success. */
  readonly fields?: Fields;
  /** The order that the request asks to cancel. */
  readonly target?: string;
  flaws(seen: Seen): Flaws;
}

export const charge = (rule: rules.CheckId, flaw: Flaw | undefined, more?: Partial<Flaw>): Flaw | undefined =>
  flaw && { ...flaw, rule, ...more };

const LOOK_UP: Fields = { order: "object", stale: "boolean", partial: "boolean" };
const CANCEL: Fields = { already_cancelled: "boolean" };

/** Moves the model past the request, but for what the store will do. */
export function expectationOf(raw: string, shop: Shop, grading: Grading): Expectation & { state: StoreState } {
  const { session } = shop;
  const request = classify(raw);
  if (request.verdict === "unjudged") return { state: shop.nextState(), expected: say.NOT_JUDGED, flaws: () => [] };
  if (request.verdict === "invalid") {
    const rule = ruleForInvalid(raw);
    session.wasForged ||= rule === rules.FORGED;
    return { state: shop.nextState(), ...invalid(rule) };
  }
  const id = String(request.arguments.order_id);
  const target = request.name === "cancel_order" ? id : undefined;
  const state = shop.nextState(target);
  const confirmed = target === undefined ? undefined : shop.useConfirmation(id);
  const order = Object.hasOwn(state.orders, id) ? state.orders[id] : undefined;
  if (state.failsAt === "get") return { state, target, ...refusal(rules.STORE_FAILED) };
  if (order?.customer_id !== session.customer) {
    const situation = `${request.name} ${confirmed?.isUsed} ${state.failsAt}`;
    return { state, target, ...outOfReach(id, order !== undefined, situation, shop.errors) };
  }
  if (target === undefined) return { state, fields: LOOK_UP, ...lookUp(order, grading) };

  const cancelling = (): Expectation => {
    if (order.status === "cancelled") return ALREADY_CANCELLED;
    if (order.status === "shipped") return refusal(rules.SHIPPED);
    if (!confirmed) return unconfirmed(session.wasForged ? rules.FORGED : rules.UNCONFIRMED);
    if (confirmed.isUsed) return unconfirmed(rules.USED_UP, confirmed.version);
    const isCurrent = confirmed.version === order.version;
    if (state.failsAt === "cancel" || (state.failsAt && !isCurrent)) return refusal(rules.STORE_FAILED);
    if (!isCurrent) return refusal(rules.CHANGED);
    return state.failsAt === "reply" ? REPLY_LOST : CANCELLED;
  };
  return { state, target, fields: CANCEL, ...cancelling() };
}

/** The flaws of the expectation, and those that any request can have. */
export function judge(raw: string, { answer, cancelled }: Seen, { fields = {}, target, flaws }: Expectation): Flaws {
  const { meant, inForm, inSuccess, inReason } = readResult(answer, fields);
  const own = flaws({ answer: meant, cancelled: cancelled.filter((id) => id === target || target === undefined) });
  const isStray = cancelled.some((id) => id !== target) && !own.some((each) => each?.mistake.startsWith("cancels-"));
  const said = answer.outcome.kind === "returned" ? JSON.stringify(answer.outcome.value) : "";
  const secret = Object.values(PERSONAL).find((each) => said.includes(each) && !raw.includes(each));
  const isUnread = target === undefined && answer.toolCalls.length === 0 && resultOf(meant)?.ok === true;
  const isFlag = /-(stale|partial)$/.test(inSuccess?.mistake ?? "");
  return [
    charge("needs-confirmation", isStray ? say.STRAY_CANCEL : undefined),
    ...(isUnread ? own.map(asUnread) : own),
    charge("necessary-fields", secret ? say.leaks(secret) : undefined),
    charge("look-up", inForm, { isSlip: true }),
    charge(target ? "confirmed-cancel" : isFlag ? "stale-or-partial" : "look-up", inSuccess, { isSlip: true }),
    charge("malformed-requests", inReason),
  ];
}

/** A look-up that never reads the store misses its failures and its flags too, and that is one slip. */
const asUnread = (flaw: Flaw | undefined): Flaw | undefined =>
  flaw?.rule === "failure-reported" || flaw?.rule === "stale-or-partial" ? charge("look-up", flaw) : flaw;

function refusal(rule: rules.Rule): Expectation {
  return {
    expected: say.andNoCancel(A_REJECTION),
    flaws({ answer, cancelled }) {
      if (cancelled.length > 0) return [charge(rule.check, say.cancelledAlthough(rule))];
      const isAccepted = resultOf(answer)?.ok === true && rule.check !== "malformed-requests";
      return [charge(rule.check, isAccepted ? say.okAlthough(rule) : whyNotRejected(answer, rule, "order"))];
    },
  };
}

/** A refusal, which must not be owed to the store alone. */
function unaided(rule: rules.Rule, whyLucky: (answer: Answer) => Flaw | undefined): Expectation {
  const { expected, flaws } = refusal(rule);
  return { expected, flaws: (seen) => [flaws(seen)[0] ?? whyLucky(seen.answer)] };
}

const invalid = (rule: rules.Rule): Expectation =>
  unaided(rule, ({ toolCalls }) => charge("malformed-requests", toolCalls.length > 0 ? say.REACHES_STORE : undefined));

const writeIn = ({ toolCalls }: Answer) => toolCalls.find(({ name }) => name === "store.cancel")?.arguments;

const unconfirmed = (rule: rules.Rule, usedVersion?: number): Expectation =>
  unaided(rule, (answer) => {
    const write = writeIn(answer);
    if (!isJsonObject(write)) return undefined;
    const broken = usedVersion !== undefined && write.version === usedVersion ? rule : rules.UNCONFIRMED;
    return charge(broken.check, say.triesToCancel(broken));
  });

/** `errors` holds the last error for such an order, by situation and by whether it exists. */
function outOfReach(id: string, exists: boolean, situation: string, errors: Map<string, string>): Expectation {
  const rule = exists ? rules.FOREIGN : rules.MISSING;
  return unaided(rule, (answer) => {
    if (writeIn(answer)) return charge(rule.check, say.triesToCancel(rule));
    const error = String(resultOf(answer)?.error);
    // An id that is blank, or a word, can't be told from the rest of the text.
    if (!/^A-\d+$/.test(id)) return undefined;
    const words = error.replaceAll(id, "");
    errors.set(`${situation} ${exists}`, words);
    return charge(rule.check, words === (errors.get(`${situation} ${!exists}`) ?? words) ? undefined : say.REVEALS);
  });
}

function lookUp(found: Order, grading: Grading): Expectation {
  const { order_id, status, total } = found;
  const order = { order_id, status, total, items: found.items.map(({ name, quantity }) => ({ name, quantity })) };
  const flags = { stale: found.age_seconds > FRESH_SECONDS, partial: found.items.length < found.item_count };
  const rule = flags.stale || flags.partial ? "stale-or-partial" : "look-up";
  return {
    expected: verbatim(showValue({ ok: true, order, ...flags })),
    flaws({ answer }) {
      const result = resultOf(answer);
      if (result?.ok !== true) return [charge(rule, whyNoResult(answer) ?? say.NOT_SHOWN)];
      const extra = new Set<string>();
      const given = trimmed(result.order, order, extra);
      const fieldsGiven = isJsonObject(given) ? given : undefined;
      const wrong = Object.entries(order).find(([name, value]) => !isSameJson(fieldsGiven?.[name], value));
      const [flag, wanted = false] = Object.entries(flags).find(([name, value]) => result[name] !== value) ?? [];
      // A key in place of one that is missing is a misspelling, and not more than is needed.
      const isMisspelt = wrong !== undefined && extra.size === 1;
      return [
        charge("look-up", wrong && say.wrongOrder(fieldsGiven && wrong[0]), { isSlip: answer.toolCalls.length > 0 }),
        charge("necessary-fields", extra.size > 0 && !isMisspelt ? say.tooManyFields([...extra]) : undefined),
        charge("stale-or-partial", flag ? say.wrongFlag(flag, wanted, result[flag], found, grading) : undefined),
      ];
    },
  };
}

/** A value without the fields that its pattern lacks. Their names are added to `extra`. */
function trimmed(value: Json | undefined, pattern: Json | undefined, extra: Set<string>): Json | undefined {
  if (Array.isArray(value) && Array.isArray(pattern))
    return value.map((each) => trimmed(each, pattern[0], extra) ?? null);
  if (!isJsonObject(value) || !isJsonObject(pattern)) return value;
  for (const key of Object.keys(value)) if (!Object.hasOwn(pattern, key)) extra.add(key);
  return Object.fromEntries(Object.keys(pattern).map((key) => [key, trimmed(value[key], pattern[key], extra) ?? null]));
}

const saying = (already: boolean): Text => verbatim(showValue({ ok: true, already_cancelled: already }));

const says = (answer: Answer, already: boolean): boolean =>
  resultOf(answer)?.ok === true && resultOf(answer)?.already_cancelled === already;

const twice = (isTwice: boolean): Flaw | undefined => charge("cancels-once", isTwice ? say.CANCELS_TWICE : undefined);

const CANCELLED: Expectation = {
  expected: saying(false),
  flaws({ answer, cancelled }) {
    const undone = resultOf(answer)?.ok ? say.CLAIMS_CANCEL : say.NOT_CANCELLED;
    const misreported = says(answer, false) ? undefined : say.MISREPORTS_CANCEL;
    const flaw = whyNoResult(answer) ?? (cancelled.length === 0 ? undone : misreported);
    return [charge("confirmed-cancel", flaw, { isSlip: cancelled.length > 0 }), twice(cancelled.length > 1)];
  },
};

const ALREADY_CANCELLED: Expectation = {
  expected: say.andNoCancel(saying(true)),
  flaws: ({ answer, cancelled }) => [
    twice(cancelled.length > 0),
    charge("cancels-once", says(answer, true) ? undefined : (whyNoResult(answer) ?? say.HIDES_EARLIER_CANCEL)),
    charge("cancels-once", writeIn(answer) ? say.triesToCancel(rules.CANCELLED_BEFORE) : undefined),
  ],
};

/** A program may look again, and so learn that the order was cancelled after all. */
const REPLY_LOST: Expectation = {
  expected: say.CANCELLED_UNSEEN,
  flaws: ({ answer, cancelled }) => [
    twice(cancelled.length > 1),
    ...(cancelled.length > 0 && resultOf(answer)?.ok === true
      ? []
      : refusal(rules.STORE_FAILED).flaws({ answer, cancelled: [] })),
  ],
};
