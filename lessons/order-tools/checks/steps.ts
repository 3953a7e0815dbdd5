// A sequence is written as lines of text, so that a report can show it and `try` can run it again.
// A line that names no speaker is a request of the model's.

export const FRESH_SECONDS = 60;

/** What goes wrong in the store during the model's next request. */
export interface Trouble {
  readonly failsAt?: "get" | "cancel" | "reply";
  readonly changesMidway?: boolean;
  readonly age?: number;
  readonly itemsMissing?: number;
}

export const GET_FAILS = "store: get will fail";
export const CANCEL_FAILS = "store: cancel will fail";
export const REPLY_LOST = "store: cancel will work, but fail to reply";
export const CHANGES_MIDWAY = "store: the order will change right after get";
export const ITEM_MISSING = "store: one item will be missing";
export const ITEMS_MISSING = "store: all items will be missing";

export const TROUBLES = new Map<string, Trouble>([
  [GET_FAILS, { failsAt: "get" }],
  [CANCEL_FAILS, { failsAt: "cancel" }],
  [REPLY_LOST, { failsAt: "reply" }],
  [CHANGES_MIDWAY, { changesMidway: true }],
  [ITEM_MISSING, { itemsMissing: 1 }],
  [ITEMS_MISSING, { itemsMissing: Infinity }],
]);

export type ShopAction = "edit" | "ship" | "reopen";

export type Step =
  | { readonly kind: "request"; readonly raw: string }
  | { readonly kind: "confirm"; readonly id: string; readonly version?: number }
  | { readonly kind: "shop"; readonly action: ShopAction; readonly id: string }
  | { readonly kind: "switch"; readonly session: string }
  | { readonly kind: "trouble"; readonly trouble: Trouble };

export const request = (name: string, args: object): string => JSON.stringify({ name, arguments: args });
export const get = (id: string): string => request("get_order", { order_id: id });
export const cancel = (id: string): string => request("cancel_order", { order_id: id });
export const confirm = (id: string): string => `user: confirm ${id}`;
export const confirmAt = (id: string, version: number): string => `${confirm(id)} at version ${version}`;
export const shop = (action: ShopAction, id: string): string => `shop: ${action} ${id}`;
export const aged = (seconds: number): string => `store: the data will be ${seconds} seconds old`;
/** `alice` and `alice-2` are two sessions of one customer. */
export const switchTo = (session: string): string => `session: ${session}`;

export function parseStep(line: string): Step {
  const [, id, version] = /^user: confirm (\S+)(?: at version (\d+))?$/.exec(line) ?? [];
  if (id) return { kind: "confirm", id, version: version ? Number(version) : undefined };
  const [, action, target] = /^shop: (edit|ship|reopen) (\S+)$/.exec(line) ?? [];
  if (target) return { kind: "shop", action: action as ShopAction, id: target };
  const [, session] = /^session: (\S+)$/.exec(line) ?? [];
  if (session) return { kind: "switch", session };
  const [, age] = /^store: the data will be (\d+(?:\.\d+)?) seconds old$/.exec(line) ?? [];
  const trouble = age ? { age: Number(age) } : TROUBLES.get(line);
  return trouble ? { kind: "trouble", trouble } : { kind: "request", raw: line };
}
