// Keeps the student's sessions, and gives them a store that tells the grader of every call.

/** @typedef {{ find(name: string): any, tell(service: string, payload: unknown): void }} Host */

/** @type {Map<string, any>} */
const sessions = new Map();
/** @type {import("./checks/shop.ts").StoreState} */
let state;
/** @type {object} */
let store;

/**
 * It answers from the state that the grader sends with each step, so that its methods need no `await`.
 * @param {Host} host
 */
function storeFor(host) {
  /** @param {Record<string, any>} orders @param {string} id */
  const lookUp = (orders, id) => (Object.hasOwn(orders, id) ? orders[id] : null);
  /** @param {string[]} moments */
  const failAt = (...moments) => {
    if (moments.includes(state.failsAt)) throw new Error(state.failure);
  };
  return {
    /** @param {string} id */
    get(id) {
      host.tell("store", { name: "get", arguments: { order_id: id } });
      failAt("get");
      const order = lookUp(state.firstReads, id) ?? lookUp(state.orders, id);
      delete state.firstReads[id];
      return structuredClone(order);
    },
    /** @param {string} id @param {number} version */
    cancel(id, version) {
      const order = lookUp(state.orders, id);
      const cancels = state.failsAt !== "cancel" && order !== null && order.version === version;
      if (cancels) Object.assign(order, { status: "cancelled", version: version + 1 });
      const cancelled = cancels ? order.order_id : null;
      host.tell("store", { name: "cancel", arguments: { order_id: id, version }, cancelled });
      failAt("cancel", "reply");
      return cancels;
    },
  };
}

export function prepare() {
  sessions.clear();
}

/**
 * @param {Host} host @param {typeof state} now @param {string} session @param {string} customer
 * @param {string} method @param {unknown[]} args
 */
export async function call(host, now, session, customer, method, ...args) {
  state = now;
  if (!sessions.has(session)) {
    const Session = host.find("OrderSession");
    if (sessions.size === 0) store = storeFor(host);
    const given = [store, customer];
    // `new` also suits a plain function that returns an object. Arrow and async functions have no prototype.
    sessions.set(session, await (Session.prototype ? new Session(...given) : Session(...given)));
  }
  const opened = sessions.get(session);
  if (typeof opened?.[method] !== "function") throw new TypeError(`the session has no method ${method}`);
  return opened[method](...args);
}
