// The grader itself, in a worker so that typing never waits for it, on a file system in memory.
import "../../../runtime/web/browser/node/globals.ts";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GraderError, messageOf } from "../../../base/errors.ts";
import type { Lang } from "../../../base/text.ts";
import { type GradeOptions, gradeSubmission } from "../../../grade/grade.ts";
import { settle } from "../../../grade/settings.ts";
import { readConfig } from "../../../lesson/config.ts";
import { runFile } from "../../../practice/run-file.ts";
import { tryScenario, tryTicket } from "../../../practice/try.ts";
import { HostFailure } from "../../../runtime/hosted/host-failure.ts";
import { type StartWorker, webRuntime } from "../../../runtime/web/web-runtime.ts";
import { COURSE_FILE, type Image } from "../../course-data.ts";
import type { FromGrader, Job, Outcome, ToGrader } from "./messages.ts";

const WORK = "/work";

const say = (message: FromGrader): void => postMessage(message);
const awaitedHosts = new Map<number, (port: MessagePort | undefined, failure?: string) => void>();
const settled = new Map<string, Promise<GradeOptions>>();
let hosts = 0;
let unpacked: Promise<void> | undefined;
let imageAddress = "";

/** Only the page can make the frame that a host's worker lives in. */
const startWorker: StartWorker = (language) =>
  new Promise((resolve, reject) => {
    const id = ++hosts;
    awaitedHosts.set(id, (port, failure = "") => {
      if (!port) return reject(new HostFailure(failure));
      resolve({
        post: (message) => port.postMessage(message),
        receive(take) {
          port.onmessage = ({ data }) => take(data);
        },
        async end() {
          port.close();
          say({ kind: "end-host", id });
        },
      });
    });
    say({ kind: "start-host", id, language });
  });

const runtime = webRuntime(startWorker);

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

async function unpack(): Promise<void> {
  const response = await fetch(imageAddress);
  if (!response.ok) throw new Error(`${imageAddress}: ${response.status}`);
  const image: Image = await response.json();
  for (const [path, content] of Object.entries(image)) write(path, Buffer.from(content, "base64"));
}

/** Kept, with the requests that the lesson has generated. */
async function optionsFor(lesson: string, lang: Lang): Promise<GradeOptions> {
  unpacked ??= unpack().catch((error: unknown) => {
    unpacked = undefined;
    throw error;
  });
  await unpacked;
  const options = settled.get(lesson) ?? settle({ lesson, lang }, readConfig(COURSE_FILE));
  settled.set(lesson, options);
  return { ...(await options), lang, runtime };
}

async function carryOut({ task, lesson, lang, files }: Job): Promise<Outcome> {
  const options = await optionsFor(lesson, lang);
  rmSync(WORK, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) write(join(WORK, name), content);
  switch (task.op) {
    case "grade": {
      const onStatus: GradeOptions["onStatus"] = (check, status) => say({ kind: "status", check, status });
      return { report: await gradeSubmission(WORK, { ...options, onStatus }) };
    }
    case "run":
      return { scene: await runFile(WORK, options) };
    case "try":
      return { trial: await tryScenario(WORK, { steps: [task.request] }, options) };
    case "replay": {
      const seen = await tryTicket(WORK, task.ticket, options);
      return "kind" in seen ? { trial: seen } : { report: seen };
    }
  }
}

self.onmessage = async ({ data, ports }: MessageEvent<ToGrader>) => {
  if (data.kind === "host") {
    awaitedHosts.get(data.id)?.(ports[0], data.failure);
    awaitedHosts.delete(data.id);
  } else if (data.kind === "course") {
    imageAddress = data.image;
    // While the student reads. A failure comes again with the first job.
    await optionsFor(data.lesson, "en")
      .then(({ rubric, seed }) => rubric.prepare?.(seed))
      .catch(() => {});
  } else {
    const outcome = await carryOut(data.job).catch((error: unknown) => ({
      failure: error instanceof GraderError ? error.text[data.job.lang] : messageOf(error),
      isExplained: error instanceof GraderError && !(error instanceof HostFailure),
    }));
    say({ kind: "done", outcome });
  }
};
