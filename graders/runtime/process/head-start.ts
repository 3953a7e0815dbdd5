// A host takes as long to start as the grader takes to load a lesson, so `grade` does both at once.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Runtime } from "../hosted/runtime.ts";
import { type Interpreters, type Language, languageOf } from "../languages.ts";
import { defaultRuntime, stageIn } from "./default-runtime.ts";
import { createWorkspace, fill, NO_FILES } from "./workspace.ts";

export interface HeadStart {
  readonly runtime: Runtime;
  end(): Promise<void>;
}

/** Starts an uncontained host in an empty folder, for the first program that it suits. A wrong guess costs only time. */
export function headStart(path: string, interpreters: Interpreters): HeadStart | undefined {
  const language = likeliestLanguage(path);
  if (!language) return undefined;
  const workspace = createWorkspace(NO_FILES);
  const starting = stageIn(workspace, { ...NO_FILES, runs: "main", language }, interpreters).start();
  // Grading meets the same error, and reports it.
  const started = starting.catch(() => undefined);
  let isTaken = false;
  const plain = defaultRuntime();
  const stage: Runtime["stage"] = (program, settings) => {
    const suits = program.language === language && !program.runs.includes("/") && !settings.sandbox;
    if (isTaken || !suits) return plain.stage(program, settings);
    const own = stageIn(fill(workspace, program, program.overlay), program, settings);
    const waiting = [starting];
    isTaken = true;
    return { ...own, start: () => waiting.pop() ?? own.start() };
  };
  return {
    runtime: { ...plain, stage },
    async end() {
      await (await started)?.kill();
      workspace.remove();
    },
  };
}

/** That of the file, or of the folder's source that was saved last. */
function likeliestLanguage(path: string): Language | undefined {
  const savedAt = (name: string): number => statSync(join(path, name)).mtimeMs;
  try {
    if (!statSync(path).isDirectory()) return languageOf(path);
    const sources = readdirSync(path).filter(languageOf);
    return languageOf(sources.sort((a, b) => savedAt(b) - savedAt(a))[0] ?? "");
  } catch {
    return undefined;
  }
}
