/** Lets the promises of earlier work run out, where their context can't be followed. Node follows it. */
export const endTurn: (() => Promise<void>) | undefined = undefined;
