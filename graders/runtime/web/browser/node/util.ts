import assert from "assert/build/assert.js";
import { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";
import util from "util/util.js";

const proxies = new WeakSet<object>();

/** Nothing tells a proxy from its target afterwards. */
export function rememberProxies(): void {
  globalThis.Proxy = new Proxy(Proxy, {
    construct(target, args) {
      const made = Reflect.construct(target, args);
      proxies.add(made);
      return made;
    },
  });
}

const isProxy = (value: unknown): boolean => proxies.has(value as object);
/** Without running the code of a proxy. */
const isA = (kind: abstract new (...args: never[]) => unknown) => (value: unknown) =>
  !isProxy(value) && value instanceof kind;

function isDeepStrictEqual(first: unknown, second: unknown): boolean {
  try {
    assert.deepStrictEqual(first, second, UNEQUAL);
    return true;
  } catch {
    return false;
  }
}

/** Spares `assert` the work of describing the difference. */
const UNEQUAL = new Error("unequal");

const { callbackify, deprecate, inherits, promisify } = util;
const custom = Symbol.for("nodejs.util.promisify.custom");

export default {
  ...{ callbackify, deprecate, inherits, format, formatWithOptions, inspect, stripVTControlCharacters },
  ...{ isDeepStrictEqual, TextDecoder, TextEncoder },
  promisify: Object.assign((work: () => void) => Reflect.get(work, custom) ?? promisify(work), { custom }),
  types: {
    ...util.types,
    isProxy,
    isDate: isA(Date),
    isNativeError: isA(Error),
    isPromise: isA(Promise),
    isMap: isA(Map),
    isSet: isA(Set),
  },
};
