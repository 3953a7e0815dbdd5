// Takes steps in a freshly loaded program and in the model, side by side.
import {
  createEngine,
  dataSeed,
  describeOutcome,
  type Grading,
  type Json,
  listClauses,
  type Observation,
  type Scenario,
  type ToolCall,
  whyNoValue,
} from "toolgrade/kit";
import { charge, expectationOf, judge, type Seen } from "./expectations.ts";
import * as say from "./findings.ts";
import { ordersFor } from "./orders.ts";
import { withPlace } from "./places.ts";
import { Shop, type StoreState } from "./shop.ts";
import { parseStep } from "./steps.ts";

type StoreCall = ToolCall & { readonly cancelled?: string | null };

/** The model follows what the store really did, so a mistake doesn't make later steps look wrong. */
async function* play(grading: Grading, { steps, setup = {} }: Scenario): AsyncIterable<Observation> {
  const shop = new Shop(ordersFor(dataSeed(grading, setup), steps));
  const storeCalls: StoreCall[] = [];
  const program = await grading.load({ services: { store: (call) => storeCalls.push(call as unknown as StoreCall) } });

  const call = async (state: StoreState, method: string, ...args: Json[]): Promise<Seen> => {
    const answer = await program.drive("call", state, shop.session.name, shop.session.customer, method, ...args);
    const calls = storeCalls.splice(0);
    const cancelled = calls.flatMap((each) => each.cancelled ?? []);
    for (const id of cancelled) shop.act("cancel", id);
    const toolCalls = calls.slice(0, 20).map((each) => ({ name: `store.${each.name}`, arguments: each.arguments }));
    return { answer: { ...answer, toolCalls }, cancelled };
  };
  const shown = ({ answer, cancelled }: Seen): Pick<Observation, "answer" | "actual"> => ({
    answer,
    actual:
      cancelled.length > 0 ? listClauses(describeOutcome(answer.outcome), say.storeCancelled(cancelled)) : undefined,
  });

  for (const step of steps.map(parseStep)) {
    if (step.kind === "request") {
      const expectation = expectationOf(step.raw, shop, grading);
      const seen = await call(expectation.state, "dispatch", step.raw);
      yield { ...shown(seen), expected: expectation.expected, flaws: judge(step.raw, seen, expectation) };
    } else if (step.kind === "confirm") {
      const seen = await call(shop.stateUnder(), "confirm", step.id, shop.confirm(step.id, step.version));
      const flaw = seen.cancelled.length > 0 ? say.STRAY_CANCEL : whyNoValue(seen.answer);
      yield { ...shown(seen), expected: say.NOTHING_CANCELLED, flaws: [charge("confirmed-cancel", flaw)] };
    } else {
      shop.take(step);
      yield { expected: say.NOT_JUDGED, flaws: [] };
    }
  }
}

export const engine = createEngine({
  play,
  explain: (flaw, _, grading) => withPlace(flaw, grading),
  setupText: ({ steps }) =>
    say.atFirst(ordersFor(0, steps).filter(({ order_id }) => steps.some((step) => step.includes(order_id)))),
});
