import type { Readable } from "node:stream";

const LONGEST_LINE = 2 * 2 ** 20;

/** Splits on `\n` alone, which readline doesn't. A line past the limit loses its beginning, so a flood costs no memory. */
export function onLines(stream: Readable, take: (line: string) => void): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = (unfinished.length > LONGEST_LINE ? "" : unfinished) + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) take(line);
  });
}
