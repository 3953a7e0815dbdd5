// Kept for lessons written before the engine and the manifest's `after`, `names` and `needs`. New lessons need none.
export { MARKER_PLANTED } from "../requests/code-probes.ts";
export { shrink } from "../shrink.ts";
export {
  type Conversation,
  converse,
  converseEach,
  type Exchange,
  type Script,
  smallestWitness,
  wasSent,
} from "./conversation.ts";
export { needingAnyPass, needingNames, needingPass } from "./needing.ts";
export { codeChecks, type DispatcherSpec, malformedChecks } from "./request-checks.ts";
export { failingSequence, type Machine, type SequenceSearch } from "./sequences.ts";
export { shrinkList } from "./shrink-list.ts";
