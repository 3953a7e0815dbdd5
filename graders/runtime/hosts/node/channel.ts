import { writeSync } from "node:fs";
import { Socket } from "node:net";
import type { Json } from "../../../base/json.ts";
import type { Frame, HostRequest } from "../../hosted/protocol.ts";

// Node can't move its standard descriptors aside, so the line to the grader has two of its own.
const REQUESTS = 3;
const FRAMES = 4;
const HELD_BACK = 16_384;
const MAX_FRAME_BYTES = 950_000;
const { byteLength } = Buffer;
const { parse, stringify } = JSON;
const exit = process.exit.bind(process);

/** Its longest texts are cut until it fits. */
function bounded(frame: Frame): string {
  let line = stringify(frame);
  for (
    let kept = 2 ** 18;
    kept >= 16 && 3 * line.length > MAX_FRAME_BYTES && byteLength(line) > MAX_FRAME_BYTES;
    kept /= 2
  ) {
    line = stringify(frame, (_, value) => (typeof value === "string" ? value.slice(0, kept) : value));
  }
  return line;
}

/** The line to the grader, kept apart from everything that a student's program can print to or read from. */
export class Channel {
  #token = "";
  #unsent = "";
  #hurried = false;
  #holds = 0;
  #asked = 0;
  readonly #socket = new Socket({ fd: REQUESTS, writable: false });
  readonly #replies = new Map<number, (value: Json) => void>();

  constructor(onRequest: (request: Exclude<HostRequest, { op: "reply" }>) => void) {
    let unfinished = "";
    this.hold();
    this.#socket.setEncoding("utf8").on("close", () => exit(0));
    this.#socket.on("data", (chunk: string) => {
      const lines = (unfinished + chunk).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        const request: HostRequest = parse(line);
        if (request.op === "start") this.#token = request.token;
        if (request.op === "reply") this.#replies.get(request.id)?.(request.value);
        else onRequest(request);
      }
    });
  }

  send(frame: Frame): void {
    this.#unsent += `\n${this.#token}${bounded(frame)}\n`;
    if (!this.#hurried || frame.type === "ask" || this.#unsent.length > HELD_BACK) this.#flush();
  }

  hurry(hurried: boolean): void {
    this.#hurried = hurried;
    this.#flush();
  }

  #flush(): void {
    const bytes = Buffer.from(this.#unsent);
    this.#unsent = "";
    for (let written = 0; written < bytes.length; ) written += writeSync(FRAMES, bytes, written);
  }

  /** Calls a service of the lesson's. */
  async ask(service: string, payload: Json): Promise<Json> {
    const id = this.#asked++;
    this.hold();
    this.send({ type: "ask", id, service, payload });
    const value = await new Promise<Json>((resolve) => this.#replies.set(id, resolve));
    this.#replies.delete(id);
    this.release();
    return value;
  }

  /** While nothing holds it, the channel doesn't keep the event loop busy, so that an idle program shows as idle. */
  hold(): void {
    if (this.#holds++ === 0) this.#socket.ref();
  }

  release(): void {
    if (--this.#holds === 0) this.#socket.unref();
  }
}
