// `toolgrade/kit`: what a lesson's checks.ts is written with. All that is exported here is kept in later releases.
export { sha256 } from "../base/digest.ts";
export { GraderError, MissingPackage } from "../base/errors.ts";
export { isJsonObject, isSameData, type Json, type JsonObject, parseJson } from "../base/json.ts";
export { inEachLang, joinSentences, listClauses, type Text, text, verbatim } from "../base/text.ts";
export { requestSpace } from "../inputs/request-space.ts";
export type { Gate, Kind, MalformedRequest, RequestSpace, ValidRequest, Vocabulary } from "../inputs/types.ts";
export type { ToolCall } from "../runtime/observations.ts";
export {
  type Answer,
  endsItsLoad,
  isLost,
  type LoadOptions,
  type Outcome,
  type Program,
  type Round,
} from "../runtime/program.ts";
export * as fc from "./arbitraries.ts";
export {
  blocked,
  type Check,
  defineRubric,
  type Example,
  type Finding,
  type Grading,
  type Replay,
  type Rubric,
  type Scenario,
  skipped,
  type Verdict,
  verdict,
} from "./check.ts";
export { describeOutcome, showValue } from "./describe.ts";
export { type DispatcherLesson, dispatcherRubric } from "./dispatcher/rubric.ts";
export { createEngine, type Engine } from "./engine/engine.ts";
export type { Cases, Exercise, Flaw, Notation, Observation, Played, Search } from "./engine/exercise.ts";
export type { LoopCall, LoopLesson, Output } from "./loop/lesson.ts";
export { loopRubric } from "./loop/rubric.ts";
export { type KnownAnswers, MCP_RULES, type McpLesson } from "./mcp/lesson.ts";
export type { Reply } from "./mcp/reply.ts";
export { mcpRubric } from "./mcp/rubric.ts";
export { onlyLineWith, placed } from "./only-line.ts";
export { dataSeed, randomIntegers } from "./random.ts";
export { A_REJECTION, rejectionWithPayload, whyNotRejected } from "./rejection.ts";
export * from "./released/index.ts";
export { watchRepeats } from "./repeats.ts";
export { MARKER } from "./requests/code-probes.ts";
export { type Dispatched, type Judgement, REQUEST_RULES, type RequestContract } from "./requests/contract.ts";
export { createRequestEngine, type RequestEngine } from "./requests/request-engine.ts";
export { FAILURE_OUTLIVES_ITS_CALL, isSameJson, resultOf, whyNoResult, whyNoValue } from "./results.ts";
export { type Fields, type Reading, readResult } from "./slips.ts";
export { type SchemaTrial, trySchema } from "./student-schema.ts";
export { type ByLanguage, byLanguage, literal, type Message } from "./words.ts";
