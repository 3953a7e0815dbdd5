// The seams call the host through a hook that the student's own code has no name for.
import { withoutInsertions } from "./rewriter.ts";

/** New in each run. Its length is fixed, so that offsets are the same in a host that was started again. */
export const HOOK = `_${Math.floor((1 + Math.random()) * 16 ** 12).toString(16)}`;

/** The name that the hook would be looked for under. Reading it gives nothing, and is reported. */
export function plantDecoy(owner: object, name: string, onRead: () => void): void {
  Object.defineProperty(owner, name, { configurable: true, get: () => void onRead() });
}

export const { toString: sourceOf } = Function.prototype;

/** A function's source shows no seam. So it names no hook, and can be run elsewhere, as in a worker. */
export function hideSeams(): void {
  const hiding = new Proxy(sourceOf, { apply: (target, self) => withoutInsertions(Reflect.apply(target, self, [])) });
  Object.defineProperty(Function.prototype, "toString", { value: hiding });
}
