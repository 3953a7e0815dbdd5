import { AsyncResource } from "node:async_hooks";
import type { Json } from "../../../base/json.ts";
import type { Frame, HostRequest } from "../../hosted/protocol.ts";
import { type Line, openLine } from "./line.ts";

const HELD_BACK = 16_384;
const MAX_FRAME_BYTES = 950_000;
const { byteLength } = Buffer;
const { parse, stringify } = JSON;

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
  readonly #line: Line;
  readonly #replies = new Map<number, (value: Json) => void>();

  constructor(onRequest: (request: Exclude<HostRequest, { op: "reply" }>) => void) {
    this.#line = openLine((line) => {
      const request: HostRequest = parse(line);
      if (request.op === "start") this.#token = request.token;
      if (request.op === "reply") this.#replies.get(request.id)?.(request.value);
      else onRequest(request);
    });
    this.hold();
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
    if (this.#unsent !== "") this.#line.write(this.#unsent);
    this.#unsent = "";
  }

  /** Calls a service of the lesson's. */
  async ask(service: string, payload: Json): Promise<Json> {
    const id = this.#asked++;
    this.hold();
    this.send({ type: "ask", id, service, payload });
    const value = await new Promise<Json>((resolve) => this.#replies.set(id, AsyncResource.bind(resolve)));
    this.#replies.delete(id);
    this.release();
    return value;
  }

  /** While nothing holds it, the channel doesn't keep the event loop busy, so that an idle program shows as idle. */
  hold(): void {
    if (this.#holds++ === 0) this.#line.ref();
  }

  release(): void {
    if (--this.#holds === 0) this.#line.unref();
  }
}
