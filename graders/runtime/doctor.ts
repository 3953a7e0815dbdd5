// Tries each thing that grading needs from this computer by using it.
import manifest from "../../package.json" with { type: "json" };
import { GraderError, messageOf } from "../base/errors.ts";
import { joinSentences, type Text, text, verbatim } from "../base/text.ts";
import { HostProcess } from "./hosted/host-process.ts";
import { type Interpreters, LANGUAGES } from "./languages.ts";
import { asHostLine, hostCommand } from "./process/hosts.ts";
import { launch } from "./process/launch.ts";
import { findPython } from "./process/python.ts";
import { withEmptyWorkspace } from "./process/workspace.ts";
import { openSandbox } from "./sandbox/open-sandbox.ts";

export interface Diagnosis {
  readonly subject: Text;
  /** `optional` is a lack that doesn't stop anyone from grading their own work. */
  readonly state: "ok" | "problem" | "optional";
  /** What was found, or what to do. */
  readonly detail: Text;
}

export async function diagnose(interpreters: Interpreters): Promise<Diagnosis[]> {
  const needed = await Promise.all([
    attempt(verbatim("Node"), async () => checkNode(process.versions.node)),
    attempt(verbatim("Python"), () => checkPython(interpreters), FOR_PYTHON),
  ]);
  const hosts = needed.every(({ state }) => state === "ok") ? LANGUAGES : [];
  const sandbox = await attempt(text("Sandbox", "沙箱", "沙箱"), () => checkSandbox(hosts, interpreters), FOR_BATCH);
  return [...needed, sandbox.state === "ok" ? sandbox : { ...sandbox, state: "optional" }];
}

const FOR_PYTHON = text("Only work in Python needs it.", "只有 Python 作业需要它。", "只有 Python 作業需要它。");
const FOR_BATCH = text(
  "Students don't need it: it is for instructors who grade other people's code.",
  "学生不需要沙箱：它供教师给别人的代码评分时使用。",
  "學生不需要沙箱：它供教師為別人的程式評分時使用。",
);

async function attempt(subject: Text, check: () => Promise<Text>, whoNeedsIt?: Text): Promise<Diagnosis> {
  try {
    return { subject, state: "ok", detail: await check() };
  } catch (error) {
    const remedy = error instanceof GraderError ? error.text : verbatim(messageOf(error));
    return { subject, state: "problem", detail: joinSentences(whoNeedsIt, remedy) };
  }
}

export function checkNode(version: string): Text {
  const oldest = manifest.engines.node.replace(">=", "");
  if (version.localeCompare(oldest, "en", { numeric: true }) >= 0) return verbatim(`${version} (${process.execPath})`);
  throw new GraderError(
    text(
      `Node ${version} is too old. Install ${oldest} or later from nodejs.org and open a new terminal.`,
      `Node ${version} 版本太旧。请从 nodejs.org 安装 ${oldest} 或更新版本，然后重新打开终端。`,
      `Node ${version} 版本太舊。請從 nodejs.org 安裝 ${oldest} 或更新版本，然後重新開啟終端機。`,
    ),
  );
}

async function checkPython({ python }: Interpreters): Promise<Text> {
  const { version, executable } = await findPython(python);
  return verbatim(`${version} (${executable})`);
}

async function checkSandbox(languages: typeof LANGUAGES, interpreters: Interpreters): Promise<Text> {
  const sandbox = await openSandbox();
  for (const language of languages) {
    const command = { ...(await hostCommand(language, interpreters, true)), cwd: "." };
    await withEmptyWorkspace(async (workspace) => {
      const host = new HostProcess(asHostLine(launch(command, workspace, sandbox)), {
        adjust: (frame) => frame,
        observe() {},
      });
      await host.start({ entry: `empty${language.endings[0]}`, names: [], loadSeconds: 1, callSeconds: 1 });
      await host.kill();
    });
  }
  return verbatim("bubblewrap");
}
