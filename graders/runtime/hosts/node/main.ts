import { messageOf } from "../../../base/errors.ts";
import { Channel } from "./channel.ts";
import { hideSeams } from "./hook-name.ts";
import { Host } from "./host.ts";
import { rememberBoundFunctions } from "./plan.ts";

const REQUESTS_TO_WARM_UP = 4;

/** `onceWarm` is called when most of the host's code has run. The host is ended by force, so there is no later time. */
export function serve(onceWarm: () => void): void {
  Error.stackTraceLimit = 30;
  rememberBoundFunctions();
  hideSeams();
  let host: Host;
  let requests = 0;
  const channel: Channel = new Channel(async (request) => {
    if (++requests === REQUESTS_TO_WARM_UP + 1) onceWarm();
    channel.release();
    channel.hurry(request.op !== "start" && request.hurried);
    try {
      if (request.op === "start") {
        host = new Host(channel, request);
        await host.loadDriver();
        channel.send({ type: "ready" });
      } else {
        for (const each of request.op === "series" ? request.requests : [request]) {
          await (each.op === "load" ? host.load(each) : host.call(each));
        }
      }
    } catch (error) {
      channel.send({ type: "failed", reason: messageOf(error) });
    }
    channel.hurry(false);
    channel.hold();
  });
}
