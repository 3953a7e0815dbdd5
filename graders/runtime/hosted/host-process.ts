import { parseMessage } from "../process/allowance.ts";
import type { LeftFiles } from "../program.ts";
import { HostFailure } from "./host-failure.ts";
import { asFrame, type Frame, type HostRequest, type StartRequest } from "./protocol.ts";
import type { HostLine } from "./runtime.ts";

/** What a frame means for the exchange: it is over, its clock starts again, or neither. */
export type Progress = "done" | "progress" | undefined;
export type Loss = "timed-out" | "crashed";

const TICK_MS = 50;
const START_SECONDS = 60;
const REMEMBERED_LINE = 1000;

interface Listener {
  adjust(frame: Frame, line: string): Frame;
  /** Sees every frame, also between exchanges. */
  observe(frame: Frame): void;
}

interface Exchange {
  readonly onFrame: (frame: Frame) => Progress;
  readonly finish: (result: Loss | "done" | Error) => void;
  ticks: number;
}

/** One running host. It times each answer from outside, and turns a hang or a death into a result. */
export class HostProcess {
  readonly #process: HostLine;
  /** No secret: it only has to differ from stray output. */
  readonly #token = Math.floor((1 + Math.random()) * 2 ** 32).toString(16);
  /** Most rejections are alike, so most lines need parsing only once. */
  readonly #parsed = new Map<string, Frame | undefined>();
  readonly #listener: Listener;
  #exchange: Exchange | undefined;
  #isGone = false;

  constructor(process: HostLine, listener: Listener) {
    this.#process = process;
    this.#listener = listener;
    process.receive((line) => {
      if (line.startsWith(this.#token)) this.#take(this.#parse(line));
    });
    void process.ended.then(() => {
      this.#isGone = true;
      this.#exchange?.finish("crashed");
    });
  }

  async start(request: Omit<StartRequest, "op" | "token">): Promise<void> {
    const start = { op: "start", token: this.#token, ...request } as const;
    const result = await this.exchange(start, START_SECONDS, (frame) => (frame.type === "ready" ? "done" : undefined));
    if (result === "done") return;
    await this.kill();
    throw new HostFailure(this.#process.complaints().trim().split("\n").slice(-3).join(" ") || result);
  }

  /** Returns the length of what was written. */
  send(request: HostRequest): number {
    const line = `${JSON.stringify(request)}\n`;
    this.#process.send(line);
    return line.length;
  }

  exchange(
    request: HostRequest,
    seconds: number,
    onFrame: Exchange["onFrame"],
    isOverdue?: () => boolean,
  ): Promise<Loss | "done"> {
    if (this.#isGone) return Promise.resolve("crashed");
    return new Promise((resolve, reject) => {
      // Ticks, not a deadline: while the machine is too busy to run the grader, the student's clock stands still too.
      const clock = setInterval(() => {
        if (++exchange.ticks * TICK_MS > seconds * 1000 || isOverdue?.()) exchange.finish("timed-out");
      }, TICK_MS);
      const exchange: Exchange = {
        onFrame,
        ticks: 0,
        finish: (result) => {
          clearInterval(clock);
          this.#exchange = undefined;
          if (result instanceof Error) reject(result);
          else resolve(result);
        },
      };
      this.#exchange = exchange;
      this.send(request);
    });
  }

  /** Ends the exchange as a time-out, and takes nothing more from the process. */
  giveUp(): void {
    this.#isGone = true;
    this.#process.stopReceiving();
    this.#exchange?.finish("timed-out");
  }

  /** Ends the exchange for a fault on the grader's side. */
  fail(error: Error): void {
    this.#exchange?.finish(error);
  }

  get files(): LeftFiles {
    return this.#process.files;
  }

  kill(): Promise<void> {
    return this.#process.kill();
  }

  #parse(line: string): Frame | undefined {
    const known = this.#parsed.get(line);
    if (known) return known;
    const valid = asFrame(parseMessage(line.slice(this.#token.length)));
    const frame = valid && this.#listener.adjust(valid, line);
    if (line.length < REMEMBERED_LINE && this.#parsed.size < 5000) this.#parsed.set(line, frame);
    return frame;
  }

  #take(frame: Frame | undefined): void {
    const exchange = this.#exchange;
    if (frame) this.#listener.observe(frame);
    if (!frame || !exchange) return;
    if (frame.type === "failed") {
      exchange.finish(new HostFailure(frame.reason));
      return;
    }
    const progress = exchange.onFrame(frame);
    if (progress === "done") exchange.finish("done");
    if (progress === "progress") exchange.ticks = 0;
  }
}
