// The grader only looks at a worker's memory now and then, so it would catch one huge buffer by chance.
import { SANDBOX_LIMITS } from "../../../sandbox/limits.ts";

const MOST_BYTES = SANDBOX_LIMITS.memoryMegabytes * 2 ** 20;

/** A buffer that is over the limit by itself throws, as it does in the Linux sandbox. */
export function refuseHugeBuffers(): void {
  for (const name of Object.getOwnPropertyNames(globalThis).filter((each) =>
    /^(ArrayBuffer|\w+\d\w*Array)$/.test(each),
  )) {
    const original = Reflect.get(globalThis, name);
    const bounded: object = new Proxy(original, {
      construct(_, args, subclass) {
        if (typeof args[0] === "number" && args[0] * (original.BYTES_PER_ELEMENT ?? 1) > MOST_BYTES)
          throw new RangeError("Array buffer allocation failed");
        return Reflect.construct(original, args, subclass === bounded ? original : subclass);
      },
    });
    original.prototype.constructor = bounded;
    Reflect.set(globalThis, name, bounded);
  }
}
