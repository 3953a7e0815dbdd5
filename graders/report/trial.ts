// One request's way through a program, as the lessons teach it: request, execution, result. Then the verdict.
import { isSameData } from "../base/json.ts";
import { type Lang, type Text, text } from "../base/text.ts";
import type { SourceLocation, Turn } from "../schemas/report.generated.ts";
import {
  code,
  differenceLines,
  type EvidenceLine,
  labelled,
  locationLines,
  oneLine,
  paragraphsOf,
  prose,
  requestLine,
  transcriptLines,
  withoutMiddle,
} from "./evidence.ts";
import { LABELS, leftOut } from "./labels.ts";
import { explanationLines } from "./layout.ts";
import { chalkFor, INDENT, indented, pageOf, painted } from "./paint.ts";
import type { TerminalStyle } from "./style.ts";

/** All text in a trial is raw. */
export interface TrialStep {
  readonly request: string;
  /** Absent where no tool can be watched. */
  readonly toolCalls?: readonly {
    readonly text: string;
    readonly from?: SourceLocation;
    readonly at?: SourceLocation;
  }[];
  /** A planted function that was called. */
  readonly alsoRan?: string;
  readonly outcome?: {
    readonly kind: "returned" | "threw" | "other";
    readonly text: string;
    readonly at?: SourceLocation;
  };
}

export interface TrialFault {
  readonly problem: string;
  readonly hint?: string;
  readonly location?: SourceLocation;
}

interface Ran {
  readonly kind: "ran";
  readonly lang: Lang;
  readonly setupText?: string;
  readonly receivedAt?: SourceLocation;
  /** The last is the one that is judged. There is none where the program was only run as a script. */
  readonly steps: readonly TrialStep[];
  readonly transcript?: readonly Turn[];
  readonly expected: string;
  /** What happened, where the outcome alone doesn't say it. */
  readonly actual?: string;
  readonly fault?: TrialFault;
}

export type Trial = Ran | { readonly kind: "unrunnable"; readonly lang: Lang; readonly fault: TrialFault };

const WORDS = {
  request: text(
    "Request: only text, nothing has run yet",
    "请求：只是文本，还什么都没执行",
    "請求：只是文字，還什麼都沒執行",
  ),
  execution: text("Execution: what really ran", "执行：实际运行了什么", "執行：實際執行了什麼"),
  result: text("Result: what came back", "结果：返回了什么", "結果：傳回了什麼"),
  script: text(
    "Your program was run, with no request",
    "直接运行了你的程序，没有发送请求",
    "直接執行了你的程式，沒有送出請求",
  ),
  receivedAt: text("Received at", "接收位置", "接收位置"),
  toolRan: text("Tool ran", "工具执行了", "工具執行了"),
  alsoRan: text("Ran as code", "当作代码执行", "當作程式執行"),
  calledAt: text("Called at", "调用位置", "呼叫位置"),
  definedAt: text("Defined at", "定义位置", "定義位置"),
  returned: text("Returned", "返回值", "傳回值"),
  threw: text("Raised", "抛出异常", "拋出例外"),
  from: text("From", "来自", "來自"),
  right: text("PASS: your program did what was expected.", "通过：你的程序符合期望。", "通過：你的程式符合預期。"),
  wrong: text("FAIL", "失败", "失敗"),
  unrunnable: text("Your program could not be run", "你的程序无法运行", "你的程式無法執行"),
} as const satisfies Record<string, Text>;

const MAX_STEPS = 9;
const MAX_CALLS = 5;

type Rows = [Text, EvidenceLine[]][];
const place = (at: SourceLocation | undefined): EvidenceLine[] => (at ? locationLines(at) : []);

export function renderTrial(trial: Trial, style: TerminalStyle, notes: readonly string[] = []): string {
  const { lang, fault } = trial;
  const { columns } = style;
  const chalk = chalkFor(style);
  const stages = trial.kind === "ran" ? stagesOf(trial) : [];
  const faultRows: Rows = [
    [LABELS.location, place(fault?.location)],
    [LABELS.hint, paragraphsOf(fault?.hint).map(prose)],
  ];
  const allRows = labelled([...stages.flatMap(([, rows]) => rows), ...faultRows], lang);
  const body = (rows: Rows, problem: string[] = []): string[] =>
    indented(explanationLines({ problem, rows: labelled(rows, lang) }, columns - INDENT.length, chalk.cyan, allRows));
  const verdict = fault
    ? [
        ...painted((trial.kind === "ran" ? WORDS.wrong : WORDS.unrunnable)[lang], columns, chalk.bold.red),
        ...body(faultRows, paragraphsOf(fault.problem)),
      ]
    : painted(WORDS.right[lang], columns, chalk.bold.green);
  return pageOf([
    ...stages.map(([heading, rows]) => [...painted(heading, columns, chalk.bold), ...body(rows)]),
    verdict,
    ...notes.map((note) => painted(oneLine(note), columns, chalk.yellow)),
  ]);
}

export function stagesOf(trial: Ran): [heading: string, rows: Rows][] {
  const { lang, steps, actual } = trial;
  const setup: Rows = [[LABELS.setup, paragraphsOf(trial.setupText).map(prose)]];
  const talk: Rows = [[LABELS.transcript, transcriptLines(trial.transcript, lang)]];
  const last = steps.at(-1);
  const judged: Rows = [
    [LABELS.actual, actual === undefined || actual === last?.outcome?.text ? [] : [prose(oneLine(actual))]],
    [LABELS.expected, paragraphsOf(trial.expected).map(prose)],
    [LABELS.difference, trial.fault ? differenceLines(trial.expected, actual ?? last?.outcome?.text ?? "", lang) : []],
  ];
  if (!last) return [[WORDS.script[lang], [...setup, ...talk, ...judged]]];
  const stages: [Text, Rows][] = [
    [
      WORDS.request,
      [
        ...setup,
        [LABELS.earlierRequests, withoutMiddle(steps.slice(0, -1).map(earlierStep), MAX_STEPS, lang)],
        [LABELS.request, [requestLine(last.request)]],
        [WORDS.receivedAt, place(trial.receivedAt)],
      ],
    ],
    [WORDS.execution, [...toolRows(last, lang), [WORDS.alsoRan, last.alsoRan ? [code(last.alsoRan)] : []], ...talk]],
    [WORDS.result, [...outcomeRows(last), ...judged]],
  ];
  return stages
    .filter(([, rows]) => labelled(rows, lang).length > 0)
    .map(([heading, rows], index) => [`${index + 1}. ${heading[lang]}`, rows]);
}

function earlierStep({ request, outcome }: TrialStep): { count: number; lines: EvidenceLine[] } {
  return { count: 1, lines: [requestLine(request), ...(outcome ? [prose(`-> ${oneLine(outcome.text)}`)] : [])] };
}

function toolRows({ toolCalls }: TrialStep, lang: Lang): Rows {
  if (!toolCalls) return [];
  if (toolCalls.length === 0) return [[LABELS.tool, [prose(LABELS.toolDidNotRun[lang])]]];
  const rows = toolCalls.slice(0, MAX_CALLS).flatMap(
    (call, index): Rows => [
      [WORDS.toolRan, [code(oneLine(call.text))]],
      [WORDS.calledAt, place(call.from)],
      [WORDS.definedAt, isSameData(call.at, toolCalls[index + 1]?.at) ? [] : place(call.at)],
    ],
  );
  const more = toolCalls.length - MAX_CALLS;
  return more > 0 ? [...rows, [WORDS.toolRan, [prose(leftOut(more)[lang])]]] : rows;
}

function outcomeRows({ outcome }: TrialStep): Rows {
  if (!outcome) return [];
  return [
    [outcome.kind === "other" ? LABELS.actual : WORDS[outcome.kind], [prose(oneLine(outcome.text))]],
    [WORDS.from, place(outcome.at)],
  ];
}
