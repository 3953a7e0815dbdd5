// A server's standard streams, as the hosts offer them under `TALK`.
import type { StudentProcess } from "../runtime/process/launch.ts";
import { onLines } from "../runtime/process/lines.ts";
import type { LoadOptions } from "../runtime/program.ts";
import type { Talk } from "./talk.ts";

export type Streams = Pick<StudentProcess, "input" | "output">;

/** A server that floods its output, or never reads its input, must not fill the grader's memory. */
const MOST_UNREAD = 2 ** 20;

export function served({ input, output }: Streams, { opening, answered }: NonNullable<LoadOptions["serve"]>): Talk {
  let unread = "";
  let onLine = (): void => {};
  onLines(output, (line) => {
    if (unread.length < MOST_UNREAD) unread += `${line}\n`;
    onLine();
  });
  async function say(said: string, awaited: string): Promise<void> {
    if (said !== "" && input.writableLength < MOST_UNREAD) input.write(said);
    while (!unread.includes(awaited)) {
      await new Promise<void>((resolve) => {
        onLine = resolve;
      });
    }
  }
  return {
    greet: () => say(opening, answered).then(() => ({})),
    async ask(said) {
      await say(said, "\n");
      const value = { output: unread };
      unread = "";
      return { kind: "returned", value };
    },
  };
}
