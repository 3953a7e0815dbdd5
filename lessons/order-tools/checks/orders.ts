// The store's orders. The seed only names a field that no program has a use for.

export type Order = {
  order_id: string;
  customer_id: string;
  status: "paid" | "shipped" | "cancelled";
  version: number;
  total: number;
  item_count: number;
  items: { name: string; quantity: number; gift_note: string }[];
  age_seconds: number;
  customer_name: string;
  phone: string;
  address: string;
};

export const IDS = {
  paid: "A-1001",
  /** At the same version as the first, so that only its id tells their confirmations apart. */
  twin: "A-1002",
  neverChanged: "A-1003",
  shipped: "A-1004",
  cancelled: "A-1005",
  long: "A-1006",
  empty: "A-1007",
  bobs: "A-2001",
  bobsShipped: "A-2002",
  bobsCancelled: "A-2003",
  /** Of customers whose ids a loose comparison takes for alice's. */
  capitalAlices: "A-3001",
  alice2s: "A-3002",
  missing: "A-9999",
} as const;

const PLAN: readonly [id: string, customer: string, Order["status"], version: number, total: number, lines: number][] =
  [
    [IDS.paid, "alice", "paid", 3, 59.5, 2],
    [IDS.twin, "alice", "paid", 3, 12345.67, 3],
    [IDS.neverChanged, "alice", "paid", 0, 0, 1],
    [IDS.shipped, "alice", "shipped", 5, 480, 2],
    [IDS.cancelled, "alice", "cancelled", 2, 19.99, 2],
    [IDS.bobs, "bob", "paid", 3, 75.5, 1],
    [IDS.bobsShipped, "bob", "shipped", 1, 8, 1],
    [IDS.bobsCancelled, "bob", "cancelled", 1, 31, 1],
    [IDS.long, "alice", "paid", 1, 2048.25, 60],
    [IDS.empty, "alice", "paid", 1, 0, 0],
    [IDS.capitalAlices, "Alice", "paid", 1, 5, 1],
    [IDS.alice2s, "alice2", "paid", 1, 6, 1],
  ];

const PRODUCTS = ["tent", "stove", "背包", ` Camping Lamp, ${"very ".repeat(50)}bright `, "tent"];

/** Planted in every order, and in the message of the store's exceptions. */
export const PERSONAL = {
  customer_name: "Private Name",
  phone: "555-0142",
  address: "12 Private Lane",
  gift_note: "Private greetings",
  extra: "private@example.com",
};

/** The store's state goes to the program with every step, so the long order is there only if a step names it. */
export function ordersFor(seed: number, steps: readonly string[]): Order[] {
  const { gift_note, extra, ...aboutTheCustomer } = PERSONAL;
  // A field whose name no list of things to hide can know.
  const personal = { ...aboutTheCustomer, [`contact_${Math.abs(seed) % 97}`]: extra };
  return PLAN.filter(([id]) => id !== IDS.long || steps.some((step) => step.includes(id))).map(
    ([order_id, customer_id, status, version, total, item_count]) => {
      const items = Array.from({ length: item_count }, (_, line) => ({
        name: PRODUCTS[line < PRODUCTS.length ? line : 1] ?? "",
        quantity: 1 + ((line + 1) % 12),
        gift_note,
      }));
      return { order_id, customer_id, status, version, total, item_count, items, age_seconds: 0, ...personal };
    },
  );
}
