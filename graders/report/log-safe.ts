import { shorten, visible } from "../base/visible.ts";

const LONGEST_REASON = 2000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: our colour codes may be stripped on the way to the log.
const COMMAND_START = /^((?: |\x1b\[\d+m)*):(?=:)/gm;

/**
 * Any output may land in a GitHub Actions log, where the runner obeys `::` at the start of a line, also after
 * spaces, and `##[` anywhere. The character that makes it a command is spelt the way a hidden one is.
 */
export function withoutWorkflowCommands(output: string): string {
  return output.replace(COMMAND_START, "$1<U+003A>").replaceAll("##[", "##<U+005B>");
}

/** Why the grader stopped, as one line for a log. It may quote a student, at any length. */
export function safeReason(reason: string): string {
  return withoutWorkflowCommands(shorten(visible(shorten(reason, LONGEST_REASON)), LONGEST_REASON));
}
