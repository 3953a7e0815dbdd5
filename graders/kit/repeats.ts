import type { ToolCall } from "../runtime/observations.ts";

/** For one load with an `onRepeat` stub. Given each step's tool calls in turn, it says whether the stub stepped in. */
export function watchRepeats(): (calls: readonly ToolCall[]) => boolean {
  const earlier = new Set<string>();
  const isRepeat = (call: ToolCall): boolean => earlier.size === earlier.add(JSON.stringify(call.arguments)).size;
  return (calls) => calls.map(isRepeat).includes(true);
}
