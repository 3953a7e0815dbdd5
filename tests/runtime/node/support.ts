import { onTestFinished } from "vitest";
import { packagePath } from "../../../graders/base/package.ts";
import { HostedRunner } from "../../../graders/runtime/hosted/hosted-runner.ts";
import { type Language, languageOf } from "../../../graders/runtime/languages.ts";
import { readNotebook } from "../../../graders/runtime/notebook/notebook.ts";
import type { Answer } from "../../../graders/runtime/program.ts";
import { openSubmission } from "../../../graders/runtime/submission/submission.ts";
import { folderWith } from "../../support/grading.ts";

/** Relays requests on the loopback to the service `serve`, as a lesson with a service does. */
export const ISOLATING_DRIVER = `
import { once } from "node:events";
import { createServer } from "node:http";
let port;
export async function prepare(host) {
  if (!port) {
    const server = createServer(async (request, response) => {
      const { status, body } = await host.ask("serve", request.url);
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    }).on("connection", (socket) => socket.unref());
    await once(server.listen(0, "127.0.0.1"), "listening");
    port = server.unref().address().port;
  }
  host.isolate({ SERVICE: "http://127.0.0.1:" + port, KEY: "the grader's", ASKED: () => "each time" }, port);
}`;

/** Runs the first of the files in Node's host, with a function `main` and a tool `look_up` for its contract. */
export function runnerOf(
  files: Record<string, string>,
  driver?: string,
  overlay?: Record<string, string>,
): HostedRunner {
  const [file = "", saved = ""] = Object.entries(files)[0] ?? [];
  const read = readNotebook(file, saved);
  const notebook = read?.kind === "script" ? read : undefined;
  const runs = notebook?.runs ?? file;
  const entry = { file, runs, notebook, language: languageOf(runs) as Language, isStarter: false };
  const names = [
    { name: "main", kind: "function" },
    { name: "look_up", kind: "tool" },
  ] as const;
  const contract = { names, driver, limits: { loadSeconds: 20, callSeconds: 20 } };
  const nodeModules = packagePath("node_modules");
  const runner = new HostedRunner(openSubmission(folderWith(files)), entry, contract, { nodeModules, overlay });
  onTestFinished(() => runner.close());
  return runner;
}

/** What a call returned, or else its whole outcome. */
export const resultOf = ({ outcome }: Answer): unknown => (outcome.kind === "returned" ? outcome.value : outcome);
