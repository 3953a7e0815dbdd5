// An external program is built, started and spoken to. Ordinary work never loads this file.
import { fieldError } from "../base/json-file.ts";
import type { Check, Finding, Rubric } from "../kit/check.ts";
import { needingAnyPass } from "../kit/released/needing.ts";
import type { Subject } from "../kit/subject.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { limitsOf } from "../runtime/patience.ts";
import type { Loaded, LoadOptions } from "../runtime/program.ts";
import { besideFile, type RunSettings } from "../runtime/settings.ts";
import type { Submission } from "../runtime/submission/submission.ts";
import { type ChosenExternal, TOOLS_LIST } from "./allowed.ts";
import { type ExternalContract, ExternalRunner } from "./external-runner.ts";
import { Installation, type Setback } from "./installation.ts";
import { jsonLines } from "./json-lines.ts";
import { setbackProblem } from "./messages.ts";
import { SeamGuard } from "./seam-guard.ts";
import { served } from "./served.ts";
import type { Talk } from "./talk.ts";

interface ExternalOptions extends RunSettings {
  readonly lesson: Lesson;
  readonly rubric: Rubric;
}

export type OpenExternal =
  | {
      readonly kind: "ready";
      readonly subject: Subject;
      readonly loaded: Loaded;
      readonly checks: Speaker["checks"];
      readonly run: Pick<Speaker["runner"], "isCutOff">;
      readonly watch: SeamGuard["watch"];
    }
  | { readonly kind: "unrunnable"; readonly finding: Finding };

export async function withExternal<T>(
  submission: Submission,
  { kind, file }: ChosenExternal,
  options: ExternalOptions,
  use: (opened: OpenExternal) => Promise<T>,
): Promise<T> {
  const speak = options.lesson.manifest.serves ? speakAsClient : kind.protocol === "mcp" ? speakMcp : speakLines;
  const install = async (files: LoadOptions["files"]): Promise<Installed> => {
    const overlay = { ...options.overlay, ...besideFile(file, { ...options.rubric.files, ...files }) };
    const installation = new Installation(submission, file, kind, { ...options, overlay });
    const installed: Installed = { installation };
    open.add(installed);
    installed.failure = await installation.build();
    // The build has a limit of its own, so the program's time starts now.
    if (!installed.failure) installed.speaker = await speak(installation, { ...options, deadline: undefined });
    return installed;
  };
  const open = new Set<Installed>();
  const remove = async (installed: Installed | undefined): Promise<void> => {
    if (!installed || !open.delete(installed)) return;
    await installed.speaker?.runner.close();
    installed.installation.remove();
  };
  try {
    const { speaker, failure } = await install({});
    if (!speaker) return await use({ kind: "unrunnable", finding: setbackProblem(failure as Setback, kind) });
    const { runner, carries, checks } = speaker;
    const { loaded } = await runner.load({});
    if (runner.setback) return await use({ kind: "unrunnable", finding: setbackProblem(runner.setback, kind) });
    const guard = new SeamGuard();
    const names = guard.names(options.lesson.manifest.names.map(({ name }) => name));
    let apart: Installed | undefined;
    const load: Subject["load"] = async (each) => {
      await remove(apart);
      apart = each.files && (await install(each.files));
      return guard.load(apart?.speaker?.runner ?? runner, each);
    };
    const subject: Subject = { language: "other", names, hasSeams: false, carries, load, run: guard.run };
    return await use({ kind: "ready", subject, loaded, checks, run: runner, watch: (work) => guard.watch(work) });
  } finally {
    for (const installed of open) await remove(installed);
  }
}

/** One copy of the program. A load with files of its own gets another. */
interface Installed {
  readonly installation: Installation;
  failure?: Setback;
  speaker?: Speaker;
}

interface Speaker extends Pick<ExternalContract, "carries"> {
  readonly runner: Pick<ExternalRunner<Talk>, "load" | "close" | "setback" | "isCutOff">;
  /** In place of the rubric's. */
  readonly checks?: Readonly<Record<string, Check>>;
}

/** Half a surrogate pair has no UTF-8, and many JSON parsers refuse a whole line for its escape. */
const isUnicode = (content: string): boolean => !/\p{Cs}/u.test(content);

function contractOf(
  { lesson: { manifest }, rubric }: ExternalOptions,
  carries: ExternalContract["carries"],
): ExternalContract {
  const instants = rubric.defaults?.instants;
  return { mainName: manifest.names[0].name, limits: limitsOf(manifest.limits), instants, carries };
}

async function speakLines(installation: Installation, options: ExternalOptions): Promise<Speaker> {
  const runner = new ExternalRunner(installation, jsonLines, contractOf(options, isUnicode), options);
  return { runner, carries: isUnicode };
}

/** In a lesson whose work is a server, the checks speak the protocol themselves. */
async function speakAsClient(installation: Installation, options: ExternalOptions): Promise<Speaker> {
  const serve = options.rubric.defaults?.serve;
  if (!serve) throw fieldError("lesson.json", "/serves", "it needs checks that are made by mcpRubric.");
  const contract = contractOf(options, isUnicode);
  return {
    runner: new ExternalRunner(installation, (streams) => served(streams, serve), contract, options),
    carries: isUnicode,
  };
}

async function speakMcp(installation: Installation, options: ExternalOptions): Promise<Speaker> {
  const [{ mcp }, { mcpRequests }, { judgeListing }] = await Promise.all([
    import("./mcp.ts"),
    import("./mcp-requests.ts"),
    import("./tools-list.ts"),
  ]);
  const requests = mcpRequests(options.lesson.tools);
  const { carries } = requests;
  const runner = new ExternalRunner(installation, mcp, contractOf(options, carries), options);
  const toolsList: Check = async (grading) => {
    const listing = await runner.inquire((talk) => talk.listTools());
    return judgeListing(
      typeof listing === "string" ? { refusal: listing } : listing,
      grading,
      requests,
      options.rubric.extraTools,
    );
  };
  const others = options.lesson.checks.flatMap(({ id }) => (id === TOOLS_LIST ? [] : [id]));
  return { runner, carries, checks: { [TOOLS_LIST]: needingAnyPass(others, toolsList) } };
}
