/** A browser can't stop synchronous work. The page ends a grader that has gone silent. */
export const withinTime = <T>(_milliseconds: number, work: () => T): T | undefined => work();
