import { writeSync } from "node:fs";
import { Socket } from "node:net";

export interface Line {
  write(text: string): void;
  /** Whether it keeps the event loop busy. */
  ref(): void;
  unref(): void;
}

// Node can't move its standard descriptors aside, so the line to the grader has two of its own.
const REQUESTS = 3;
const FRAMES = 4;
const exit = process.exit.bind(process);

export function openLine(take: (line: string) => void): Line {
  const socket = new Socket({ fd: REQUESTS, writable: false });
  let unfinished = "";
  socket.setEncoding("utf8").on("close", () => exit(0));
  socket.on("data", (chunk: string) => {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) take(line);
  });
  return {
    write(text) {
      const bytes = Buffer.from(text);
      for (let written = 0; written < bytes.length; ) written += writeSync(FRAMES, bytes, written);
    },
    ref: () => void socket.ref(),
    unref: () => void socket.unref(),
  };
}
