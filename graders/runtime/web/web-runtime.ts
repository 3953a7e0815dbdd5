// Hosts as workers of a browser, whether the grader runs in the same browser or drives it from outside.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { HostLine, Lack, Runtime, Stage, StagedProgram } from "../hosted/runtime.ts";
import type { Language } from "../languages.ts";
import { asMessage, type ToWorker } from "./messages.ts";
import { Mirror } from "./mirror.ts";

/** A worker in which no student's code has run yet. */
export interface HostWorker {
  post(message: ToWorker): void;
  receive(take: (message: unknown) => void): void;
  end(): Promise<void>;
}

export type StartWorker = (language: Language["id"]) => Promise<HostWorker>;

/** Python runs slower as WebAssembly. */
const SLOWNESS = 2;
const LONGEST_LINE = 2 * 2 ** 20;

export const webRuntime = (startWorker: StartWorker): Runtime => ({
  name: "browser",
  slowness: SLOWNESS,
  lackFor: (need, { id }) => (need === "threads" && id === "python" ? { kind: "threads" } : undefined),
  stage: (program) => new WebStage(program, startWorker),
});

class WebStage implements Stage {
  lack: Lack | undefined;
  readonly #program: StagedProgram;
  readonly #startWorker: StartWorker;
  readonly #files: Record<string, string>;

  constructor(program: StagedProgram, startWorker: StartWorker) {
    this.#program = program;
    this.#startWorker = startWorker;
    this.#files = Object.fromEntries([
      ...program.files.map((file) => [file, readFileSync(join(program.root, file)).toString("base64")]),
      ...Object.entries(program.overlay).map(([file, text]) => [file, Buffer.from(text).toString("base64")]),
    ]);
  }

  async start(): Promise<HostLine> {
    const worker = await this.#startWorker(this.#program.language.id);
    const files = new Mirror(this.#files);
    let take: ((line: string) => void) | undefined;
    let complaints = "";
    let isOver = false;
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = () => {
        isOver = true;
        resolve();
      };
    });
    worker.receive((received) => {
      const message = isOver ? undefined : asMessage(received);
      if (message?.kind === "lines") {
        for (const line of message.text.split("\n")) if (line.length <= LONGEST_LINE) take?.(line);
      } else if (message?.kind === "changes") {
        files.apply(message.changes);
        if (files.isFull) end();
      } else if (message) {
        if (message.kind === "lack") this.lack ??= message.lack;
        else complaints = message.complaint;
        end();
      }
    });
    worker.post({ kind: "open", files: this.#files, folder: posix.dirname(this.#program.runs) });
    return {
      send: (line) => worker.post({ kind: "line", line }),
      receive: (taker) => {
        take = taker;
      },
      stopReceiving: () => {
        take = undefined;
      },
      ended,
      files,
      complaints: () => complaints,
      kill: () => {
        end();
        return worker.end();
      },
    };
  }

  remove(): void {}
}
