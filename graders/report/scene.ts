// What passed between a program and the scripted model, a turn a line.
import stringWidth from "string-width";
import { visible } from "../base/visible.ts";
import type { Turn } from "../schemas/report.generated.ts";
import { chalkFor, pageOf, painted } from "./paint.ts";
import type { TerminalStyle } from "./style.ts";

/** All text in a scene is raw. */
export interface Scene {
  readonly turns: readonly Turn[];
  readonly notes: readonly string[];
  readonly failed: boolean;
}

export function renderScene({ turns, notes }: Scene, style: TerminalStyle): string {
  const chalk = chalkFor(style);
  const width = Math.max(0, ...turns.map(({ speaker }) => stringWidth(speaker)));
  const lines = turns.map(
    ({ speaker, text }) => `${chalk.cyan(speaker)}${" ".repeat(width - stringWidth(speaker))}  ${visible(text)}`,
  );
  return pageOf([lines, ...notes.map((note) => painted(visible(note), style.columns, chalk.yellow))]);
}
