import { Handle, inTask } from "../../web/browser/node/event-loop.ts";
import { sendLines } from "../../web/browser/worker.ts";

let taker: (line: string) => void;

export const takeLine = (line: string): void => inTask(undefined, () => taker(line));

export function openLine(take: typeof taker) {
  taker = take;
  return Object.assign(new Handle(), { write: sendLines });
}
