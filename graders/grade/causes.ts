// What explains a failure better than its check can.
import { isSameData } from "../base/json.ts";
import { joinSentences, type Text, text } from "../base/text.ts";
import type { Finding, Rubric } from "../kit/check.ts";
import { showError } from "../kit/describe.ts";
import type { Incident, StudentError } from "../runtime/observations.ts";
import type { Answer, Ending, Outcome } from "../runtime/program.ts";
import { adviceOnError, hiddenCause, undefinedName } from "./load-problems.ts";
import type { Session } from "./session.ts";

type Cause = Partial<Pick<Finding, "mistake" | "hint" | "location">>;

export function withRootCause(
  finding: Finding,
  session: Session,
  rubric: Rubric,
  answer = finding.example?.answer,
): Finding {
  const { entry, loaded, kind } = session;
  if (!loaded) return finding;
  const outcome = kind === "ready" ? answer?.outcome : loaded.ending;
  const hint = (outcome?.kind === "threw" && undefinedName(outcome.error)) || finding.hint;
  if (kind === "ready" && entry?.isStarter && rubric.firstStep)
    return { ...finding, mistake: "untouched-starter", hint: rubric.firstStep };
  const cause = hiddenCause(loaded) ?? causeAmong(incidentsFor(answer, session), outcome);
  return { ...finding, hint, ...(cause ?? stoppedEarly(loaded.ending, outcome)) };
}

/** JavaScript's functions exist before their file has run, so they can be called though its top level has failed. */
function stoppedEarly(ending: Ending, outcome: Outcome | Ending | undefined): Cause | undefined {
  const isUnset = outcome?.kind === "threw" && /before initialization/.test(outcome.error.message);
  return isUnset && ending.kind === "threw" && ending !== outcome ? neededCause(ending.error) : undefined;
}

/** A finding without an answer may rest on any call of the run. */
function incidentsFor(answer: Answer | undefined, { run }: Session): readonly Incident[] {
  return (answer ? answer.incidents : run?.incidents) ?? [];
}

function causeAmong(incidents: readonly Incident[], outcome: Outcome | Ending | undefined): Cause | undefined {
  const needed = incidents.find((each) => each.kind === "needed");
  const ending = outcome?.kind === "not-loaded" ? outcome.ending : outcome;
  const error = ending?.kind === "threw" ? ending.error : ending?.kind === "returned" ? ending.caught : undefined;
  // A failure that already shows the error needs no cause besides.
  if (needed)
    return isSameData(needed.error, error) && ending?.kind === "threw" ? undefined : neededCause(needed.error);
  if (!error && ending?.kind !== "exited") return undefined;
  // A library may also try to report home, and a program may read an optional setting. So the error must fit.
  const address = incidents.find((each) => each.kind === "refused-address");
  if (address && (!error || /connect|fetch failed|urlopen|refused|network/i.test(error.name + error.message)))
    return { mistake: "address-in-source", hint: refusedAddress(address.address) };
  const unset = incidents.filter((each) => each.kind === "unset-variable");
  const variable =
    unset.find(({ name }) => error?.message.includes(name)) ??
    unset.findLast(() => !error || /\b(None|NoneType|undefined)\b|api.?key/i.test(error.message));
  return variable && { mistake: "unset-variable", hint: unsetVariables([variable]), location: variable.at };
}

function neededCause(error: StudentError): Cause {
  const shown = showError(error);
  const cause = text(
    `The cause is a statement that failed earlier, so what it was to set up is missing: ${shown}.`,
    `根本原因是前面有一条语句出错，它要准备的内容因此缺失：${shown}。`,
    `根本原因是前面有一個敘述出錯，它要準備的內容因此缺少：${shown}。`,
  );
  const advice = adviceOnError(error);
  return {
    mistake: advice?.mistake ?? "failed-statement",
    hint: joinSentences(cause, advice?.hint),
    location: error.at,
  };
}

/** For work that lost points: what it met in the lesson's world, where no failure names that already. */
export function worldNotes(incidents: readonly Incident[], mistakes: readonly (string | undefined)[]): Text[] {
  const unset = incidents.filter((each) => each.kind === "unset-variable");
  const address = incidents.find((each) => each.kind === "refused-address");
  return [
    ...(unset.length > 0 && !mistakes.includes("unset-variable") ? [unsetVariables(unset)] : []),
    ...(address && !mistakes.includes("address-in-source") ? [refusedAddress(address.address)] : []),
  ];
}

function unsetVariables(unset: readonly Extract<Incident, { kind: "unset-variable" }>[]): Text {
  const names = [...new Set(unset.map(({ name }) => name))].join(", ");
  const known = unset[0]?.known.join(", ");
  return text(
    `Your program reads ${names} from the environment, where the grader sets only these: ${known}.`,
    `你的程序读取了环境变量 ${names}，但评分器只设置了这些：${known}。`,
    `你的程式讀取了環境變數 ${names}，但評分器只設定了這些：${known}。`,
  );
}

function refusedAddress(address: string): Text {
  return text(
    `Your program tried to connect to ${address}. The grader refuses that, so that a run never spends your money. Don't write the model's address in the source: read it from the environment variable that the assignment names.`,
    `你的程序试图连接 ${address}。评分器拒绝了这个连接，以免评分花掉你的钱。不要把模型的地址写在源代码里，请从作业指定的环境变量读取。`,
    `你的程式試圖連線到 ${address}。評分器拒絕了這個連線，以免評分花掉你的錢。不要把模型的位址寫在原始碼裡，請從作業指定的環境變數讀取。`,
  );
}
